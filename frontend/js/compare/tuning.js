/** The Tuning tab: the chosen panel's scores over the range of one parameter. */

import { ChartView } from "../blocks/chart.js";
import { button, fill, h } from "../lib/dom.js";
import { modelOf } from "../state/catalog.js";
import { addPanels, byHand, choose, inUnits, setControl, valueInWords, valuesOf } from "../state/panels.js";
import { chosenPanel, wallPanels } from "../state/scene.js";
import { notify, scene, watch } from "../state/store.js";
import { ask, askOnPoints, keyOf, NO_PANELS, NO_POINTS, recipeOf } from "./ask.js";
import { Job } from "./job.js";
import { panelChoice, picker } from "./picker.js";
import { preview } from "./preview.js";
import { chartOf, finding, including, slidersOf, whyUnscored, withValue } from "./sweep.js";
import { markedName, supervised } from "./wording.js";

/** @import {Sweep} from "./sweep.js" */

const LEADS = {
  scored: "Where both curves are low the model underfits, and where they part it overfits.",
  unscored: "See how one setting changes what the model finds.",
};
const HINT =
  "Click the chart, or use ← and → on it, to set the value, which the red line marks. Test points take no part in tuning.";

/** The parameter last picked, which is kept for any panel that has it. */
let picked = "";

/** The chosen panel and the parameter to sweep; null if there is no such pair. */
function subject() {
  const panel = chosenPanel(scene);
  const sliders = panel ? slidersOf(panel) : [];
  const control = sliders.find(({ name }) => name === picked) ?? sliders[0];
  return panel && control ? { panel, control, value: valuesOf(panel)[control.name] } : null;
}

function obstacle() {
  const panel = chosenPanel(scene);
  if (!panel) return NO_PANELS;
  if (scene.points.length === 0) return NO_POINTS;
  return subject() ? "" : `${modelOf(panel).title} has no numeric setting to tune. Choose another panel.`;
}

/** What a sweep depends on. The swept value is not part of it, so that a click starts nothing again. */
function sweepKey() {
  const now = subject();
  return now ? `${now.control.name} ${keyOf(withValue(now.panel, now.control, 0))}` : obstacle();
}

function currentSetting() {
  const now = subject();
  const panel = chosenPanel(scene);
  if (now) return `${now.control.label} = ${valueInWords(now.control, now.value)}`;
  return panel ? modelOf(panel).title : "";
}

/** Says so if the curves leave out values made by hand, which suit only the setting that they were made at. */
function leftOut() {
  const now = subject();
  if (!now) return "";
  const kept = byHand(withValue(now.panel, now.control, now.value));
  const lost = byHand(now.panel).filter((control) => !kept.includes(control));
  return lost.length
    ? `The curve leaves out what was set by hand: ${lost.map(({ custom }) => custom).join(", ")}.`
    : "";
}

/** The two lists that say what is swept. */
function pickers() {
  const panels = picker("Panel", (id) => choose(Number(id)));
  const parameters = picker("Parameter", (name) => {
    picked = name;
    notify();
  });
  const show = () => {
    const panel = chosenPanel(scene);
    const choices = (panel ? slidersOf(panel) : []).map(({ name, label }) => ({ value: name, label }));
    panels.show(wallPanels(scene).map(panelChoice), panel?.id);
    parameters.show(choices, subject()?.control.name);
  };
  return { elements: [panels.element, parameters.element], show };
}

/** @param {() => void} close shows the wall @param {AbortSignal} signal @returns {import("./types.js").Tab} */
export function tuning(close, signal) {
  const chart = new ChartView(signal);
  const lists = pickers();
  const lead = h("p", { class: "lead" });
  const found = h("p", { class: "finding" });
  const message = h("p", { class: "empty", role: "status" });
  /** @type {Sweep | null} */
  let sweep = null;
  let refused = "";

  const layOut = () => {
    const now = subject();
    const before = scene.panels;
    if (!now || !sweep) return;
    const row = sweep.row.map((value) => withValue(now.panel, now.control, value));
    addPanels(row, now.panel.id);
    if (scene.panels !== before) close();
  };
  const layOutButton = button({ class: "outlined", onclick: layOut }, "Lay out as panels");

  const draw = () => {
    const now = subject();
    const shown = sweep;
    const scored = shown?.trials.some(({ train }) => train !== null);
    const unscorable = shown && !scored && shown.trials.length === shown.values.length;
    lists.show();
    fill(lead, supervised(now?.panel.task ?? scene.wall) ? LEADS.scored : LEADS.unscored);
    fill(message, obstacle() || refused || (unscorable && whyUnscored(shown)));
    fill(found, shown && scored && `${finding(shown)} ${leftOut()}`.trim());
    layOutButton.disabled = !shown;
    chart.element.hidden = !scored;
    if (!now || !shown || !scored) return;
    chart.draw(chartOf(shown, now.value), (i) => setControl(now.panel.id, now.control, shown.values[i]));
  };

  const job = new Job(async (signal) => {
    const now = subject();
    if (!now || obstacle()) return;
    const { panel, control } = now;
    if (!sweep) {
      const { reply, refusal } = await ask(
        "compare/sweep-values",
        { panel: recipeOf(panel), name: control.name },
        signal,
      );
      if (reply) {
        const [values, row] = [reply.values, reply.row].map((/** @type {number[]} */ usual) =>
          usual.map((value) => inUnits(value, panel, control)),
        );
        sweep = { ...reply, values: including(values, now.value), row, task: panel.task, control, trials: [] };
      }
      refused = refusal;
    }
    const { values = [], trials = [] } = sweep ?? {};
    for (const value of values.slice(trials.length)) {
      job.report(trials.length, values.length, "values");
      draw();
      const fields = { panel: recipeOf(withValue(panel, control, value)) };
      const { reply, refusal } = await askOnPoints("compare/cross-validate", fields, signal);
      trials.push(reply ?? { train: null, mean: null, spread: null, note: refusal, refused: true });
    }
    draw();
  });
  job.follow(
    () => [sweepKey()],
    () => {
      sweep = null;
      refused = "";
      draw();
    },
    signal,
  );
  watch(() => [scene.panels, scene.chosen, scene.source], draw, signal);
  const curves = h("div", { class: "curves" }, chart.element, message);
  const caption = h("div", { class: "caption" }, found, h("p", { class: "help" }, HINT));
  const pictured = preview(currentSetting, signal);
  return {
    elements: [
      lead,
      h("div", { class: "toolbar" }, ...lists.elements, layOutButton, job.element),
      h("div", { class: "pair sweep" }, curves, caption, pictured.element),
    ],
    result() {
      const now = subject();
      if (!now || !sweep || chart.element.hidden) return null;
      return {
        kind: "curves",
        name: markedName(now.panel),
        caption: found.textContent ?? "",
        chart: chartOf(sweep, now.value),
        element: curves,
        setting: { model: now.panel.model, words: currentSetting(), plots: pictured.plotted() },
      };
    },
  };
}
