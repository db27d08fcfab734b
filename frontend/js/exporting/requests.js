/** What exports ask of the server. */

import { markedName } from "../compare/wording.js";
import { call } from "../net/api.js";
import { dataOf, modelSpec, requestFit } from "../net/requests.js";
import { catalog } from "../state/catalog.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Fit, Panel} from "../state/types.js" */
/** @import {Job, Made} from "./menu.js" */

/** @param {Panel} panel @param {Job["scene"]} scene */
const named = (panel, scene) => ({
  ...modelSpec(panel, scene),
  name: [...markedName(panel, scene)].slice(0, catalog.limits.name_length).join(""),
  anchors: scene.anchors[panel.id] ?? [],
});

/**
 * A maker of one of the files that the server writes.
 * @param {string} route @param {string} ending @param {string} type
 * @returns {(job: Job) => Promise<Made>}
 */
export const textFile =
  (route, ending, type) =>
  async ({ scene, panels, signal }) => {
    const body = { ...dataOf(scene), view: scene.view, panels: panels.map((panel) => named(panel, scene)) };
    const { text, notes } = await call(`export/${route}`, body, signal);
    return { ending, content: new Blob([text], { type }), notes };
  };

/** A panel's steps as one file that plays offline. @param {Job} job @returns {Promise<Made>} */
export async function webPageOf({ scene, panels: [panel], signal }) {
  const { view, classes, source } = scene;
  const looks = { view, classes, equal: source.equal, title: source.title };
  const { text, notes } = await call(
    "export/figure",
    { ...dataOf(scene), panel: named(panel, scene), ...looks },
    signal,
  );
  return { ending: ".html", content: new Blob([text], { type: "text/html" }), notes };
}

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
