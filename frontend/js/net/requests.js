/** What the page asks about a scene. Every request that holds points or panels is put together here. */

import { specOf } from "../state/panels.js";
import { columnsOf } from "../state/scene.js";
import { call } from "./api.js";

/** @import {Look, Pair, Panel, Reply, Scene, View} from "../state/types.js" */

/**
 * What is wanted of a fit.
 * @typedef {object} Wanted
 * @property {Partial<View> & {resolution: number}} view
 * @property {number | null} [at_step]
 * @property {Pair | null} [probe]
 * @property {Look | null} [explain]
 * @property {boolean} [omit_steps]
 * @property {boolean} [motion]
 */

/** The scene's data, as every route takes it. @param {Scene} scene */
export const dataOf = (scene) => ({ points: columnsOf(scene), axes: scene.axes });

/** A panel, as the routes that compare and export take it. @param {Panel} panel @param {Scene} scene */
export const modelSpec = (panel, scene) => ({ model: panel.model, ...specOf(panel, scene) });

/** What a fit takes besides the data. Clusters keep the colours that they have on the wall. @param {Scene} scene @param {Panel} panel @param {Wanted} wanted */
export const fitFields = (scene, panel, wanted) => ({
  ...specOf(panel, scene),
  anchors: scene.anchors[panel.id] ?? [],
  ...wanted,
});

/**
 * Fit one panel to a scene's points.
 * @param {Scene} scene
 * @param {Panel} panel
 * @param {Wanted} wanted
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export const requestFit = (scene, panel, wanted, signal) =>
  call(`fit/${encodeURIComponent(panel.model)}`, { ...dataOf(scene), ...fitFields(scene, panel, wanted) }, signal);
