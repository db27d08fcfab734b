/** Asking the server about the scene's points. A refusal is an answer here, since every tab shows it. */

import { call, Refusal } from "../net/api.js";
import { dataOf, modelSpec, requestFit } from "../net/requests.js";
import { modelOf } from "../state/catalog.js";
import { scene } from "../state/store.js";

/** @import {Panel, View} from "../state/types.js" */
/** @typedef {{reply: any, refusal: string}} Answer with a null reply, or an empty refusal */

export const NO_POINTS = "There are no points to compare on. Go back to the wall and draw some, or load a set.";
export const NO_PANELS = "This wall is empty. Add a model to it.";

/** A panel as the comparison routes take it. @param {Panel} panel */
export const recipeOf = (panel) => modelSpec(panel, scene);

/** Equal for two panels exactly when they would be fitted alike. @param {Panel | undefined} panel */
export const keyOf = (panel) => (panel ? JSON.stringify([recipeOf(panel), modelOf(panel).revision]) : "");

/** @param {Promise<unknown>} request @returns {Promise<Answer>} */
async function answerTo(request) {
  try {
    return { reply: await request, refusal: "" };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { reply: null, refusal: error.message };
  }
}

/** @param {string} path @param {object} body @param {AbortSignal} signal */
export const ask = (path, body, signal) => answerTo(call(path, body, signal));

/** @param {string} path @param {object} fields beside the points and axes @param {AbortSignal} signal */
export const askOnPoints = (path, fields, signal) => ask(path, { ...dataOf(scene), ...fields }, signal);

/** A panel's finished model. @param {Panel} panel @param {View} view @param {number} resolution @param {AbortSignal} signal */
export const askForFit = (panel, { x, y }, resolution, signal) =>
  answerTo(requestFit(scene, panel, { view: { x, y, resolution }, omit_steps: true }, signal));
