/** A fit's figures, in words. */

import { count, number, percent, twoDecimals } from "../lib/format.js";

/** @import {Reply} from "./types.js" */
/** @typedef {{label: string, value: string}} Figure */

/** Of a model's own figure, as in its captions. */
export const OWN_DIGITS = 4;

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** The one or two figures on a panel's head. @param {Reply} reply @returns {Figure[]} */
export function headline({ task, metrics: { train, test }, headline: own }) {
  if (own) return [{ label: own.label, value: number(own.value, OWN_DIGITS) }];
  if (task === "clustering") return [];
  if (task === "anomaly") return [{ label: "outliers", value: number(train?.outliers + (test?.outliers ?? 0)) }];
  /** @param {Record<string, any> | null} scores */
  const score = (scores) => (task === "regression" ? twoDecimals(scores?.r2) : percent(scores?.accuracy));
  const figures = [{ label: task === "regression" ? "R²" : "train", value: score(train) }];
  return test ? [...figures, { label: "test", value: score(test) }] : figures;
}

/** @param {Reply} reply @returns {Figure[]} */
export function allFigures({ task, metrics, headline: own, size, threshold }) {
  /** @type {Figure[]} */
  const figures = [];
  /** @param {string} label @param {string} value */
  const add = (label, value) => figures.push({ label, value });
  if (threshold != null) add("At the threshold", number(threshold, 15));
  if (own) add(capitalised(own.label), number(own.value, OWN_DIGITS));
  if (task === "clustering") {
    const match = metrics.train?.adjusted_rand_index;
    if (match != null) add("Match with the classes (ARI)", twoDecimals(match));
  }
  for (const [part, scores] of /** @type {const} */ ([
    ["Training", metrics.train],
    ["Test", metrics.test],
  ])) {
    if (!scores) continue;
    if (task === "classification") add(`${part} accuracy`, percent(scores.accuracy));
    if (task === "anomaly") add(`${part} outliers`, number(scores.outliers));
    if (task === "regression") {
      add(`${part} R²`, twoDecimals(scores.r2));
      add(`${part} RMSE`, number(scores.rmse));
    }
  }
  add("Size", size);
  return figures;
}

/** What a screen reader says of a plot. @param {import("./types.js").Fit} fit */
export function spoken({ reply, scene }) {
  const figures = allFigures(reply).map(({ label, value }) => `${label}: ${value}.`);
  return [`${count(scene.points.length, "point")}.`, ...figures, reply.stop.reason].join(" ");
}
