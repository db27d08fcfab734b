/** Scores and times, as the Compare view writes them. */

import { number, percent } from "../lib/format.js";

/** @import {Task} from "../state/types.js" */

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

/** @param {Task} task @param {number | null} value */
export function score(task, value) {
  if (inPercent(task)) return percent(value);
  return value === null || Math.abs(value) > 10 ? number(value) : value.toFixed(2).replace("-", "−");
}

/** @param {Task} task @param {{mean: number | null, spread: number | null}} validation */
export const withSpread = (task, { mean, spread }) =>
  mean === null ? "–" : `${score(task, mean)} ± ${score(task, spread)}`;

/** One unit for all, so that a column compares at a glance. @param {number | null} seconds */
export function duration(seconds) {
  if (seconds === null) return "–";
  return seconds < 1e-5 ? "< 0.01 ms" : `${number(1000 * seconds, seconds < 1e-4 ? 1 : 2)} ms`;
}
