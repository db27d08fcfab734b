/** Cross-validated scores drawn on one scale: a dot for the mean, a bar for the spread and a tick for each fold. */

import { h } from "../lib/dom.js";
import { clamp } from "../lib/format.js";

/** @typedef {{folds: number[], mean: number, spread: number}} Validation */
/** @typedef {{ticks: number[], at: (score: number) => number}} Scale `at` is a percentage of the width */

const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
const MOST_STEPS = 4;
const MARGIN = 0.01;
const NARROWEST = 0.04;
/** R² has no floor, and one hopeless model must not squeeze the others into a corner. */
export const FLOOR = -1;

/** A scale that just holds every score, with round ticks. @param {Validation[]} validations @returns {Scale} */
export function scaleFor(validations) {
  const ends = validations.flatMap(({ folds, mean, spread }) => [...folds, mean - spread, mean + spread]);
  const low = clamp(Math.min(...ends) - MARGIN, FLOOR, 1 - NARROWEST);
  const high = clamp(Math.max(...ends) + MARGIN, low + NARROWEST, 1);
  const step = STEPS.find((step) => high - low <= MOST_STEPS * step) ?? 1;
  const first = Math.ceil(low / step - 1e-9);
  const last = Math.floor(high / step + 1e-9);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  return { ticks, at: (score) => 100 * clamp((score - low) / (high - low), 0, 1) };
}

/** @param {string} kind @param {number} left @param {string} [text] */
function placed(kind, left, text) {
  const element = h("span", { class: kind }, text);
  element.style.left = `${left}%`;
  return element;
}

/** @param {Scale} scale @param {(score: number) => string} write */
export const scaleLabels = ({ ticks, at }, write) =>
  h("div", { class: "spread-scale", "aria-hidden": true }, ...ticks.map((t) => placed("tick", at(t), write(t))));

/** @param {Scale} scale @param {Validation} validation */
export function spreadMark({ ticks, at }, { folds, mean, spread }) {
  const bar = placed("bar", at(mean - spread));
  bar.style.right = `${100 - at(mean + spread)}%`;
  return h(
    "div",
    { class: "spread", "aria-hidden": true },
    ...ticks.map((tick) => placed("rule", at(tick))),
    bar,
    ...folds.filter((fold) => fold >= FLOOR).map((fold) => placed("fold", at(fold))),
    placed(mean < FLOOR ? "mean below" : "mean", at(mean)),
  );
}
