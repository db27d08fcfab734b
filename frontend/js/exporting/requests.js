/** What exports ask of the server. */

import { call } from "../net/api.js";
import { nameOf, specOf } from "../state/panels.js";
import { columnsOf } from "../state/scene.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Fit, Panel, Scene} from "../state/types.js" */
/** @import {Job, Made} from "./index.js" */

/** @param {Panel} panel @param {Scene} scene */
const described = (panel, scene) => ({ ...specOf(panel, scene), anchors: scene.anchors[panel.id] ?? [] });

/**
 * A maker of one of the files that the server writes.
 * @param {string} route @param {string} ending @param {string} type
 * @returns {(job: Job) => Promise<Made>}
 */
export const textFile =
  (route, ending, type) =>
  async ({ scene, panels, signal }) => {
    const named = panels.map((panel) => ({
      model: panel.model,
      name: nameOf(panel, scene),
      ...described(panel, scene),
    }));
    const body = { points: columnsOf(scene), axes: scene.axes, view: scene.view, panels: named };
    const { text, notes } = await call(`export/${route}`, body, signal);
    return { ending, content: new Blob([text], { type }), notes };
  };

/**
 * A panel's fit, pictured for the export's own frame.
 * @param {Job} job
 * @param {Panel} panel
 * @param {Frame} frame
 * @param {{resolution: number, at_step: number | null} & Record<string, unknown>} wanted
 * @returns {Promise<Fit>}
 */
export async function fitFor({ scene, signal }, panel, { x, y }, { resolution, ...wanted }) {
  const body = { points: columnsOf(scene), axes: scene.axes, view: { x, y, resolution }, probe: scene.probe };
  const reply = await call(`fit/${panel.model}`, { ...body, ...described(panel, scene), ...wanted }, signal);
  return { reply, scene, step: wanted.at_step };
}
