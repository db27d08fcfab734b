/** The Variance tab: two panels side by side, each fitted to the same 30 resamples. */

import { fill, h } from "../lib/dom.js";
import { number, percent } from "../lib/format.js";
import { wallPanels } from "../state/scene.js";
import { notify, scene, watch } from "../state/store.js";
import { askOnPoints, keyOf, NO_PANELS, NO_POINTS, recipeOf } from "./ask.js";
import { Job } from "./job.js";
import { panelChoice, picker } from "./picker.js";
import { Picture } from "./picture.js";
import { markedName } from "./wording.js";

/** @import {Panel} from "../state/types.js" */

const RESAMPLES = 30;
const BATCH = 3;
const LEAD = `Each line is a fit to one resample of the training points: the more they scatter, the higher the variance.`;
const ALONE = "Add a second model to this wall, to see the two side by side.";

/** The ids last picked, left and right. */
const picked = [0, 0];

/** Those picked, or else the wall's first two. @returns {(Panel | undefined)[]} */
function pair() {
  const panels = wallPanels(scene);
  /** @param {number} side @param {Panel[]} spare */
  const pick = (side, spare) => panels.find(({ id }) => id === picked[side]) ?? spare[0];
  const left = pick(0, panels);
  const others = panels.filter((panel) => panel !== left);
  return [left, others.length ? pick(1, others) : undefined];
}

class Side {
  /** How many resamples are on show, and whether more are to come. */
  done = 0;
  finished = false;
  #key = /** @type {unknown[]} */ ([]);
  #figure = h("strong");
  #text = h("span");

  /** @param {number} index @param {string} label @param {AbortSignal} signal */
  constructor(index, label, signal) {
    this.picture = new Picture(signal);
    this.index = index;
    this.list = picker(label, (id) => {
      // Both, or the other side might move on to another panel.
      picked.splice(0, 2, ...pair().map((panel) => panel?.id ?? 0));
      picked[index] = Number(id);
      notify();
    });
    const caption = h("figcaption", {}, this.#figure, this.#text);
    this.element = h("figure", { class: "resampled" }, h("div", {}, this.list.element), this.picture.element, caption);
  }

  get panel() {
    return pair()[this.index];
  }

  inputs() {
    return [keyOf(this.panel), this.picture.frame, scene.points, scene.classes, scene.axes];
  }

  /** Start afresh, unless the change was to the other side. */
  outdate() {
    const before = this.#key;
    this.#key = this.inputs();
    if (this.#key.every((input, i) => input === before[i])) return;
    this.done = 0;
    this.finished = false;
    this.#describe("", "");
    this.picture.outdate(this.panel?.task ?? scene.wall);
  }

  /** Show the first `count` resamples. @param {number} count @param {AbortSignal} signal */
  async grow(count, signal) {
    const { panel } = this;
    const { frame } = this.picture;
    if (this.finished || this.done >= count || !frame) return;
    if (!panel) return this.#giveUp(this.index ? ALONE : NO_PANELS);
    if (scene.points.length === 0) return this.#giveUp(NO_POINTS);
    const fields = { panel: recipeOf(panel), view: { x: frame.x, y: frame.y, resolution: 256 }, count };
    const { reply, refusal } = await askOnPoints("compare/stability", fields, signal);
    if (!reply) return this.#giveUp(refusal);
    this.done = reply.done;
    this.finished = reply.done < count;
    this.picture.showMarks(reply, panel.task, `${markedName(panel)}. ${reply.text}`);
    const figure = panel.task === "regression" ? `±${number(reply.variation)}` : percent(reply.variation);
    this.#describe(reply.variation === null ? "" : figure, reply.text);
  }

  plotted() {
    return this.panel ? this.picture.plotted(markedName(this.panel), this.#text.textContent ?? "") : [];
  }

  /** @param {string} figure @param {string} text */
  #describe(figure, text) {
    fill(this.#figure, figure);
    fill(this.#text, text);
  }

  /** @param {string} why */
  #giveUp(why) {
    this.finished = true;
    this.#describe("", "");
    this.picture.say(why);
  }
}

/** @param {AbortSignal} signal @returns {import("./types.js").Tab} */
export function variance(signal) {
  const sides = [new Side(0, "This model", signal), new Side(1, "Beside", signal)];
  const job = new Job(async (signal) => {
    for (let count = BATCH; count <= RESAMPLES; count += BATCH) {
      job.report(count - BATCH, RESAMPLES, "resamples");
      for (const side of sides) await side.grow(count, signal);
      // A side with nothing to ask returns at once, and would not notice that the work was dropped.
      signal.throwIfAborted();
    }
  });
  const outdate = () => {
    for (const side of sides) side.outdate();
  };
  const showLists = () => {
    for (const { list, panel } of sides) list.show(panel ? wallPanels(scene).map(panelChoice) : [], panel?.id);
  };
  job.follow(() => sides.flatMap((side) => side.inputs()), outdate, signal);
  watch(() => [scene.panels, scene.wall, ...picked], showLists, signal);
  return {
    elements: [
      h("p", { class: "lead" }, LEAD),
      h("div", { class: "pair sides" }, ...sides.map(({ element }) => element)),
      job.element,
    ],
    result() {
      const plots = sides.flatMap((side) => side.plotted());
      return plots.length ? { kind: "plots", caption: LEAD, plots, keys: [] } : null;
    },
  };
}
