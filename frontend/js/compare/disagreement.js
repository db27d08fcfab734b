/** The Disagreement tab: a map of where all panels of a task, or any two, answer differently. */

import { fill, h } from "../lib/dom.js";
import { isOutOfOrder } from "../state/own-models.js";
import { byHand } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { notify, scene, session, watch } from "../state/store.js";
import { askOnPoints, keyOf, NO_POINTS, recipeOf } from "./ask.js";
import { Job } from "./job.js";
import { keysFor, legendItem } from "./legend.js";
import { panelChoice, picker } from "./picker.js";
import { Picture } from "./picture.js";
import { markedName } from "./wording.js";

/** @import {Panel} from "../state/types.js" */

const LEAD = "Where the models differ, the points have not settled the answer, and each model's own assumptions do.";
const ALONE = "It takes two models of one task to disagree. Add another to this wall.";

/** The ids last picked. While the first is of no panel here, all are compared. */
const picked = [0, 0];

const inOrder = () => wallPanels(scene).filter((panel) => !isOutOfOrder(panel));

/** The other panels that do the same task. @param {Panel} panel */
const peersOf = (panel) => inOrder().filter(({ id, task }) => task === panel.task && id !== panel.id);

/** What can be compared, and what is. */
function selection() {
  const comparable = inOrder().filter((panel) => peersOf(panel).length > 0);
  const { task } = comparable.find(({ task }) => task === scene.wall) ?? comparable[0] ?? { task: scene.wall };
  const all = comparable.filter((panel) => panel.task === task);
  const first = comparable.find(({ id }) => id === picked[0]);
  const peers = first ? peersOf(first) : [];
  const second = peers.find(({ id }) => id === picked[1]) ?? peers[0];
  return { comparable, all, first, peers, second, panels: first ? [first, second] : all };
}

function pickers() {
  const lists = ["Compare", "with"].map((label, i) =>
    picker(label, (id) => {
      picked[i] = Number(id);
      notify();
    }),
  );
  const show = () => {
    const { comparable, all, first, peers, second } = selection();
    const everything = { value: 0, label: all.length === 2 ? "Both models" : `All ${all.length} models` };
    lists[0].show(all.length ? [everything, ...comparable.map(panelChoice)] : [], first?.id ?? 0);
    lists[1].show(peers.map(panelChoice), second?.id);
  };
  return { elements: lists.map(({ element }) => element), show };
}

/** Names those of the panels that hold values made by hand. @param {Panel[]} panels */
function handworkAmong(panels) {
  const names = panels.filter((panel) => byHand(panel).length > 0).map((panel) => markedName(panel));
  return names.length ? `Partly set by hand: ${names.join("; ")}.` : "";
}

/** @param {AbortSignal} signal @returns {import("./types.js").Tab} */
export function disagreement(signal) {
  const picture = new Picture(signal);
  const lists = pickers();
  const found = h("p", { class: "finding", role: "status" });
  const handwork = h("p", { class: "handmade" });
  const legend = h("ul", { class: "legend" });
  /** The reply that the map shows. @type {import("./legend.js").Found | null} */
  let map = null;

  const job = new Job(async (signal) => {
    const { panels } = selection();
    const { frame } = picture;
    if (scene.points.length === 0) return picture.say(NO_POINTS);
    if (panels.length < 2) return picture.say(ALONE);
    if (!frame) return;
    const fields = { panels: panels.map(recipeOf), view: { x: frame.x, y: frame.y, resolution: 512 } };
    const { reply, refusal } = await askOnPoints("compare/disagreement", fields, signal);
    if (!reply) return picture.say(refusal);
    // Curves are told apart as clusters are: by number, and in colours that no class has.
    picture.showMarks(reply, panels[0].task === "regression" ? "clustering" : panels[0].task, `Map. ${reply.text}`);
    map = reply;
    notify();
  });
  const outdate = () => {
    picture.outdate(selection().panels[0]?.task ?? scene.wall);
    map = null;
  };
  const describe = () => {
    const { panels } = selection();
    fill(found, map?.text);
    fill(handwork, map && handworkAmong(panels));
    fill(legend, ...(map ? keysFor(panels, map).map(legendItem) : []));
  };
  job.follow(() => [selection().panels.map(keyOf).join(), picture.frame], outdate, signal);
  watch(() => [scene.panels, scene.wall, inOrder().length, ...picked], lists.show, signal);
  watch(() => [map, session.theme, scene.panels], describe, signal);
  return {
    elements: [
      h("p", { class: "lead" }, LEAD),
      h("div", { class: "toolbar" }, ...lists.elements, job.element),
      h("div", { class: "pair map" }, picture.element, h("div", { class: "key" }, found, handwork, legend)),
    ],
    result() {
      if (!map) return null;
      const { panels } = selection();
      const plots = picture.plotted(panels.map((panel) => markedName(panel)).join("; "), "");
      return { kind: "plots", caption: map.text, plots, keys: keysFor(panels, map) };
    },
  };
}
