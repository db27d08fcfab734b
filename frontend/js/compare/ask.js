/** Asking the server about the scene's points. A refusal is an answer here, since every tab shows it. */

import { call, Refusal } from "../net/api.js";
import { pointsJson } from "../net/fitter.js";
import { specOf } from "../state/panels.js";
import { scene } from "../state/store.js";

/** @import {Panel, View} from "../state/types.js" */
/** @typedef {{reply: any, refusal: string}} Answer with a null reply, or an empty refusal */

export const NO_POINTS = "There are no points to compare on. Go back to the wall and draw some, or load a set.";
export const NO_PANELS = "This wall is empty. Add a model to it.";

/** A panel as the comparison routes take it. @param {Panel} panel */
export const recipeOf = (panel) => ({ model: panel.model, ...specOf(panel) });

/** Equal for two panels exactly when they would be fitted alike. @param {Panel | undefined} panel */
export const keyOf = (panel) => (panel ? JSON.stringify(recipeOf(panel)) : "");

/** @param {string} path @param {object | string} body @param {AbortSignal} signal @returns {Promise<Answer>} */
export async function ask(path, body, signal) {
  try {
    return { reply: await call(path, body, signal), refusal: "" };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { reply: null, refusal: error.message };
  }
}

/** @param {string} path @param {object} fields beside the points and axes @param {AbortSignal} signal */
export function askOnPoints(path, fields, signal) {
  const rest = JSON.stringify({ axes: scene.axes, ...fields }).slice(1);
  return ask(path, `{"points":${pointsJson(scene)},${rest}`, signal);
}

/** A panel's finished model, in its colours on the wall. @param {Panel} panel @param {View} view @param {number} resolution @param {AbortSignal} signal */
export function askForFit(panel, { x, y }, resolution, signal) {
  const extras = { view: { x, y, resolution }, omit_steps: true, anchors: scene.anchors[panel.id] ?? [] };
  return askOnPoints(`fit/${panel.model}`, { ...specOf(panel), ...extras }, signal);
}
