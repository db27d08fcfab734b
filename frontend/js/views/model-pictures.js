/** The small pictures on the map of models: each model's real answer, at its starting settings. */

import { count } from "../lib/format.js";
import { Refusal } from "../net/api.js";
import { modelSpec, requestFit } from "../net/requests.js";
import { Frame } from "../plot/frame.js";
import { fairSample, fitThumbnail, pointsThumbnail } from "../plot/thumbnail.js";
import { modelOf } from "../state/catalog.js";
import { blankScene, viewAround } from "../state/scene.js";
import { scene } from "../state/store.js";
import { offer } from "./showcase.js";

/** @import {Fit, Panel, Point, Scene, Task} from "../state/types.js" */
/** @typedef {{panel: Panel, holder: HTMLElement}} Wanted a panel that could be added, and where its picture goes */

const RESOLUTION = 128;
const FEWEST_POINTS = 4;
const MOST_POINTS = 400;
/** Requests under way at once. With two, one slow model holds up no other. */
const LANES = 2;

/** The fits that were made for each list of points, so that opening the map again asks nothing. @type {WeakMap<Point[], Map<string, Fit>>} */
const known = new WeakMap();

/** Whether the person's own points are enough to show what a model of this wall does. @param {Task} wall */
function usesOwnPoints(wall) {
  const training = scene.points.filter(({ test }) => !test);
  const classes = new Set(training.map(({ label }) => label));
  return wall === scene.wall && training.length >= FEWEST_POINTS && (wall !== "classification" || classes.size > 1);
}

/** The scene that a wall's models are pictured on, before it is thinned. @param {Task} wall @returns {Scene} */
const sceneFor = (wall) => (usesOwnPoints(wall) ? scene : { ...blankScene(), ...offer(wall), panels: scene.panels });

/** The training points, or a sample of them that is quick to fit. @param {Point[]} points */
function thinned(points) {
  const training = points.filter(({ test }) => !test);
  return fairSample(training, MOST_POINTS);
}

/** What this wall's pictures are fitted to, in words. */
export function pictured() {
  if (!usesOwnPoints(scene.wall)) return "an example set";
  const sample = thinned(scene.points);
  const all = sample.length === scene.points.filter(({ test }) => !test).length;
  return all ? "your points" : `a sample of ${count(sample.length, "point")}`;
}

/** What to ask for a picture, and where to remember the answer. @param {Wanted} wanted */
function jobFor({ panel, holder }) {
  const whole = sceneFor(panel.wall);
  const fits = known.get(whole.points) ?? new Map();
  known.set(whole.points, fits);
  const points = thinned(whole.points);
  const asked = { ...whole, points, view: viewAround(points) };
  const size = { width: holder.clientWidth, height: holder.clientHeight };
  const key = JSON.stringify([modelSpec(panel, asked), modelOf(panel).revision, asked.classes, asked.axes, size]);
  return { panel, holder, size, asked, fits, key };
}

/** @param {ReturnType<typeof jobFor>} job @param {AbortSignal} signal */
async function fetchPicture({ panel, holder, size, asked, fits, key }, signal) {
  const { x, y } = new Frame(asked.view, asked.source.equal, size.width, size.height);
  try {
    const reply = await requestFit(asked, panel, { view: { x, y, resolution: RESOLUTION }, omit_steps: true }, signal);
    const fit = { reply, scene: asked, step: null };
    fits.set(key, fit);
    holder.replaceChildren(fitThumbnail(fit, size));
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    // The points stand alone. The panel will say why, if it is added.
    const { points, view, source } = asked;
    holder.replaceChildren(pointsThumbnail(points, { ...size, view, equal: source.equal, task: panel.task }));
  }
}

/** Paint the pictures as they arrive, in this order, until `signal` says to stop. @param {Wanted[]} wanted @param {AbortSignal} signal */
export function showPictures(wanted, signal) {
  const jobs = wanted.map(jobFor);
  for (const { holder, size, fits, key } of jobs) {
    if (fits.has(key)) holder.replaceChildren(fitThumbnail(fits.get(key), size));
  }
  // The lanes draw from one iterator, so each job is done once.
  const waiting = jobs.filter(({ fits, key }) => !fits.has(key)).values();
  const work = async () => {
    for (const job of waiting) await fetchPicture(job, signal);
  };
  for (let lane = 0; lane < LANES; lane++) work();
}
