/** A sweep of one parameter: its scores so far, as a chart and in words. */

import { variantOf } from "../state/catalog.js";
import { applies, valueInWords, valuesOf, withControl } from "../state/panels.js";
import { floorOf, inPercent, METRICS, score, supervised, withSpread } from "./wording.js";

/** @import {Control} from "../state/catalog.js" */
/** @import {Panel, Task} from "../state/types.js" */

/**
 * @typedef {{train: number | null, mean: number | null, spread: number | null, note: string | null, refused?: boolean}} Trial
 *
 * @typedef {object} Sweep
 * @property {Task} task
 * @property {Control} control
 * @property {boolean} log
 * @property {number[]} values
 * @property {number[]} row the values to lay out as panels
 * @property {Trial[]} trials one for each of the first values
 */

/** The numeric settings that have an effect on a panel, its main one first. @param {Panel} panel */
export function slidersOf(panel) {
  const values = valuesOf(panel);
  const sliders = variantOf(panel).controls.filter((c) => c.slider && c.place !== "hidden" && applies(c, values));
  return sliders.toSorted((a, b) => Number(b.place === "panel") - Number(a.place === "panel"));
}

/** The panel that setting a value would give. @param {Panel} panel @param {Control} control @param {number} value @returns {Panel} */
export const withValue = (panel, control, value) => ({ ...panel, params: withControl(panel, control, value) });

/**
 * With the panel's own value in its place, or the line between two others would seem to give its score.
 * @param {number[]} values
 * @param {unknown} own
 */
export function including(values, own) {
  if (typeof own !== "number" || own < values[0] || own > values[values.length - 1]) return values;
  return [...new Set([...values, own])].sort((a, b) => a - b);
}

/** @param {Sweep} sweep @param {unknown} current @returns {import("../blocks/chart.js").Chart} */
export function chartOf({ task, control, log, values: x, trials }, current) {
  /** @param {"train" | "mean" | "spread"} figure */
  const along = (figure) => x.map((_, i) => trials[i]?.[figure] ?? null);
  const validated = trials.some(({ mean }) => mean !== null);
  const onAxis = typeof current === "number" && (!log || current > 0);
  return {
    series: validated
      ? [
          { name: "Cross-validated", x, y: along("mean"), spread: along("spread"), style: "dots" },
          { name: "Training", x, y: along("train"), style: "dashed" },
        ]
      : [{ name: "Training", x, y: along("train"), style: "dots" }],
    x_label: control.label,
    y_label: validated || !supervised(task) ? METRICS[task] : `${METRICS[task]} on the training points`,
    current: onAxis ? current : null,
    log_x: log,
    percent: inPercent(task),
    floor: floorOf(task),
  };
}

/** The place of the best cross-validated mean, the first of equals; −1 with none. @param {Sweep} sweep */
function bestOf({ trials }) {
  const best = Math.max(...trials.map(({ mean }) => mean ?? -Infinity));
  return trials.findIndex(({ mean }) => mean === best);
}

/** @param {Sweep} sweep */
export function finding(sweep) {
  const { task, control, values, trials } = sweep;
  const best = bestOf(sweep);
  const notes = [...new Set(trials.map(({ note }) => note).filter(Boolean))];
  if (best < 0) return notes[0] ?? "";
  const trial = trials[best];
  const where = `${control.label} = ${valueInWords(control, values[best])}`;
  const title = trials.length < values.length ? "Best so far" : "Best of these values";
  const figures = `${withSpread(task, trial)} cross-validated, ${score(task, trial.train)} in training`;
  return `${title}: ${where}, with ${figures}. ${notes[0] ?? ""}`.trim();
}

/** Why a finished sweep has no score at all. @param {Sweep} sweep */
export function whyUnscored({ task, trials: [first] }) {
  if (task === "clustering" && !first.refused) {
    return "Clusters are scored against the points' classes, and that takes at least two.";
  }
  return first.note ?? "The training points vary too little to be scored.";
}
