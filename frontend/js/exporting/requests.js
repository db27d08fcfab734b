/** What exports ask of the server. */

import { markedName } from "../compare/wording.js";
import { call } from "../net/api.js";
import { dataOf, modelSpec, requestFit } from "../net/requests.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Fit, Panel} from "../state/types.js" */
/** @import {Job, Made} from "./menu.js" */

/**
 * A maker of one of the files that the server writes.
 * @param {string} route @param {string} ending @param {string} type
 * @returns {(job: Job) => Promise<Made>}
 */
export const textFile =
  (route, ending, type) =>
  async ({ scene, panels, signal }) => {
    const named = panels.map((panel) => ({
      ...modelSpec(panel, scene),
      name: markedName(panel, scene),
      anchors: scene.anchors[panel.id] ?? [],
    }));
    const body = { ...dataOf(scene), view: scene.view, panels: named };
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
  const reply = await requestFit(scene, panel, { view: { x, y, resolution }, probe: scene.probe, ...wanted }, signal);
  return { reply, scene, step: wanted.at_step };
}
