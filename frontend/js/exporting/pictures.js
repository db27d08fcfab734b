/** A panel or the wall as a picture, at the step that it stands at. */

import { markedName } from "../compare/wording.js";
import { Refusal } from "../net/api.js";
import { stepOf } from "../state/scene.js";
import { CanvasSheet, painted } from "./canvas-sheet.js";
import { axesOf, layOut, SINGLE, WIDE } from "./layout.js";
import { fitFor } from "./requests.js";
import { drawSlide } from "./slide.js";
import { parsed, SvgSheet, sizeOf } from "./svg-sheet.js";

/** @import {Job, Made} from "./menu.js" */
/** @import {Sheet, Shown} from "./slide.js" */

const DENSITY = 2;
const SHARPEST = 1024;
/** Safari paints no canvas of more pixels, and no browser one with a longer side. */
const LARGEST = { area: 4096 ** 2, side: 16_000 };

/** Fetch all that a slide shows. @param {Job} job */
async function prepare(job) {
  const { panels, one } = job;
  const scene = one ? job.scene : { ...job.scene, look: null };
  const stepping = one && scene.step !== null;
  const names = panels.map((panel) => markedName(panel, scene));
  const layout = layOut(scene, names, one ? SINGLE : WIDE, stepping);
  const resolution = Math.min(DENSITY * Math.max(layout.frame.width, layout.frame.height), SHARPEST);
  /** @type {Shown[]} */
  const shown = [];
  for (const panel of panels) {
    job.report("Drawing…", shown.length / panels.length);
    try {
      const wanted = { resolution, explain: scene.look, at_step: stepOf(scene, panel.id) };
      shown.push({ panel, fit: await fitFor(job, panel, layout.frame, wanted) });
    } catch (error) {
      if (one || !(error instanceof Refusal)) throw error;
      shown.push({ panel, fit: null, refusal: error.message });
    }
  }
  const { steps = [], step = null } = shown[0].fit?.reply ?? {};
  const caption = stepping && step !== null ? steps[step].caption : "";
  /** @param {Sheet} sheet */
  const draw = (sheet) => drawSlide(sheet, layout, scene, shown, caption);
  return { size: layout.size, axes: await axesOf(scene, layout), draw, subject: shown[0].fit?.reply.subject };
}

/** @param {string} picture @returns {Made} */
export const svgFile = (picture) => ({ ending: ".svg", content: new Blob([picture], { type: "image/svg+xml" }) });

/** @param {HTMLCanvasElement} canvas @returns {Promise<Made>} */
const pngFile = async (canvas) => ({
  ending: ".png",
  content: await new Promise((done) => canvas.toBlob(/** @type {any} */ (done))),
});

/** @param {string} picture an SVG document */
export async function pngFileOf(picture) {
  const { width, height } = sizeOf(parsed(picture));
  const densest = Math.min(Math.sqrt(LARGEST.area / (width * height)), LARGEST.side / Math.max(width, height));
  return pngFile(await painted(picture, Math.min(DENSITY, densest)));
}

/** @param {Job} job @returns {Promise<Made>} */
export async function svgOf(job) {
  const { size, axes, draw, subject } = await prepare(job);
  const sheet = new SvgSheet(size, job.scene.source.title, axes);
  draw(sheet);
  return { ...svgFile(sheet.toString()), subject };
}

/** @param {Job} job @returns {Promise<Made>} */
export async function pngOf(job) {
  const { size, axes, draw, subject } = await prepare(job);
  const sheet = await CanvasSheet.of(size, DENSITY, axes);
  draw(sheet);
  return { ...(await pngFile(sheet.context.canvas)), subject };
}
