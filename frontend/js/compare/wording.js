/** Names, scores and times, as the Compare view writes them. */

import { number, percent, twoDecimals } from "../lib/format.js";
import { byHand, distinctionOf, nameOf } from "../state/panels.js";
import { scene } from "../state/store.js";

/** @import {Panel, Task} from "../state/types.js" */

/** What of a panel was made by hand, unless its name says so already. @param {Panel} panel */
export const handworkOf = (panel, within = scene) =>
  byHand(panel)
    .map(({ custom = "" }) => custom)
    .filter((words) => !distinctionOf(panel, within).includes(words))
    .join(", ");

/** A score or a picture that someone's hand had a part in must not pass for the model's own. @param {Panel} panel */
export const markedName = (panel, within = scene) =>
  [nameOf(panel, within), handworkOf(panel, within)].filter(Boolean).join(" · ");

/** What each task's score is. @type {Record<Task, string>} */
export const METRICS = {
  classification: "Accuracy",
  regression: "R²",
  clustering: "Match with the classes (ARI)",
  anomaly: "Share flagged as outliers",
};

/** Whether there are right answers, and so cross-validation. @param {Task} task */
export const supervised = (task) => task === "classification" || task === "regression";

/** @param {Task} task */
export const inPercent = (task) => task === "classification" || task === "anomaly";

/** Where a chart of the scores stops. R² has no floor of its own, and one wild fit would flatten the rest. @param {Task} task */
export const floorOf = (task) => (task === "regression" ? -1 : undefined);

/** @param {Task} task @param {number | null} value */
export const score = (task, value) => (inPercent(task) ? percent(value) : twoDecimals(value));

/** @param {Task} task @param {{mean: number | null, spread: number | null}} validation */
export const withSpread = (task, { mean, spread }) =>
  mean === null ? "–" : `${score(task, mean)} ± ${score(task, spread)}`;

/** One unit for all, so that a column compares at a glance. @param {number | null} seconds */
export function duration(seconds) {
  if (seconds === null) return "–";
  return seconds < 1e-5 ? "< 0.01 ms" : `${number(1000 * seconds, seconds < 1e-4 ? 1 : 2)} ms`;
}
