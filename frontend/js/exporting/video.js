/** A panel's steps as a video with captions. Every picture is fetched first, so that no wait is recorded. */

import { markedName } from "../compare/wording.js";
import { count } from "../lib/format.js";
import { Refusal } from "../net/api.js";
import { CanvasSheet } from "./canvas-sheet.js";
import { axesOf, layOut, SINGLE } from "./layout.js";
import { record } from "./recorder.js";
import { fitFor } from "./requests.js";
import { drawSlide } from "./slide.js";

/** @import {Job, Made} from "./menu.js" */

const MOST_STEPS = 60;
const DENSITY = 1.5;
const RESOLUTION = 512;
// In milliseconds.
const ALL_STEPS = 24_000;
const LONGEST_STEP = 1600;
const LONGEST_GLIDE = 600;
const LAST_LOOK = 1500;

/**
 * The steps to show out of `n`. Of too many, the early ones come singly, since they change most, and then strides grow.
 * @param {number} n
 */
export function stepsToShow(n) {
  const shown = Math.min(n, MOST_STEPS);
  return Array.from({ length: shown }, (_, i) => i + Math.round((n - shown) * (i / (shown - 1 || 1)) ** 3));
}

/** @param {Job} job @returns {Promise<Made>} */
export async function videoOf(job) {
  const [panel] = job.panels;
  const scene = { ...job.scene, look: null };
  const layout = layOut(scene, [markedName(panel, scene)], SINGLE, true);
  const { steps, stop } = (await fitFor(job, panel, layout.frame, { resolution: 2, at_step: null })).reply;
  if (steps.length === 0) throw new Refusal("panel", `This model has no steps to play. ${stop.reason}`);

  const sheet = await CanvasSheet.of(layout.size, DENSITY, await axesOf(scene, layout));
  const chosen = stepsToShow(steps.length);
  const length = Math.min(ALL_STEPS / chosen.length, LONGEST_STEP);
  /** @type {import("./recorder.js").Shot[]} */
  const shots = [];
  for (const [i, step] of chosen.entries()) {
    job.report("Fetching the steps…", i / chosen.length);
    const wanted = { resolution: RESOLUTION, at_step: step, omit_steps: true, motion: chosen[i - 1] === step - 1 };
    const fit = await fitFor(job, panel, layout.frame, wanted);
    fit.reply.steps = steps;
    const { motion, marks } = fit.reply.boundary;
    const glide = motion.length ? Math.min(LONGEST_GLIDE, 0.8 * length) : 0;
    const rest = length - glide + (i === chosen.length - 1 ? LAST_LOOK : 0);
    for (const picture of [...motion, marks]) {
      const draw = () => drawSlide(sheet, layout, scene, [{ panel, fit, marks: picture }], steps[step].caption);
      shots.push({ draw, length: picture === marks ? rest : glide / motion.length });
    }
  }
  const content = await record(sheet.context.canvas, shots, job.signal, (share) => job.report("Recording…", share));
  const skips = chosen.length < steps.length;
  const notes = skips ? [`The video shows ${chosen.length} of the ${count(steps.length, "step")}.`] : [];
  return { ending: content.type === "video/mp4" ? ".mp4" : ".webm", content, notes };
}
