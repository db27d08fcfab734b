/**
 * The figures that a lesson's text and conditions refer to. They are always those of the finished models,
 * so stopping the timeline halfway changes no sentence and passes no challenge.
 */

import { Refusal } from "../net/api.js";
import { requestFit } from "../net/requests.js";
import { specOf, valuesOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { wallPanels } from "../state/scene.js";

/** @import {Panel, Point, Reply, Scene} from "../state/types.js" */
/** @import {Facts} from "./types.js" */

/** For each list of points, the latest fit of each panel. @type {WeakMap<Point[], Map<number, {key: string, reply: Promise<Reply | null>}>>} */
const known = new WeakMap();

/** What the Scores tab is set to, while it is open. Its threshold changes the answers. @param {Scene} scene */
export const scoring = ({ look }) => (look?.topic === "scores" ? look : null);

/** @param {Panel} panel @param {Scene} scene */
const wantedOf = (panel, scene) => ({ probe: scene.probe, explain: panel.id === scene.chosen ? scoring(scene) : null });

/** @param {Panel} panel @param {Scene} scene */
const keyOf = (panel, scene) =>
  JSON.stringify([panel.model, specOf(panel, scene), scene.classes, wantedOf(panel, scene)]);

/** The fit on the screen, if it is the finished one for this scene. @param {Panel} panel @param {Scene} scene */
function onScreen(panel, scene) {
  const { fit } = resultOf(panel.id);
  if (!fit || fit.step !== null || fit.scene.points !== scene.points) return null;
  const drawn = fit.scene.panels.find(({ id }) => id === panel.id);
  return drawn && keyOf(drawn, fit.scene) === keyOf(panel, scene) ? fit.reply : null;
}

/** @param {Panel} panel @param {Scene} scene @returns {Promise<Reply | null>} */
async function ask(panel, scene) {
  try {
    return await requestFit(scene, panel, { ...wantedOf(panel, scene), view: { resolution: 2 } });
  } catch (error) {
    if (error instanceof Refusal) return null; // The panel itself says why.
    throw error;
  }
}

/** @param {Panel} panel @param {Scene} scene */
function finished(panel, scene) {
  const fits = known.get(scene.points) ?? new Map();
  const key = keyOf(panel, scene);
  if (fits.get(panel.id)?.key !== key) {
    known.set(scene.points, fits.set(panel.id, { key, reply: onScreen(panel, scene) ?? ask(panel, scene) }));
  }
  return fits.get(panel.id).reply;
}

/** @param {Panel} panel @param {Scene} scene */
async function panelFacts(panel, scene) {
  const { summary, metrics, steps, size, predictions, stop, probe, headline, threshold } =
    (await finished(panel, scene)) ?? {};
  const reply = { ...summary, ...metrics, steps, size, predictions, stop, probe, headline, threshold };
  return { ...reply, params: valuesOf(panel, scene), seed: panel.seed };
}

/** How many points there are, and how they differ from those at the start. @param {Scene} scene @param {Scene} start */
export function pointFacts({ points, classes }, start) {
  const before = new Map(start.points.map((point) => [point.id, point]));
  const shifts = points.flatMap(({ id, x, y }) => {
    const was = before.get(id);
    return was ? [Math.hypot(x - was.x, y - was.y)] : [];
  });
  const tally = classes.map((_, label) => points.filter((point) => point.label === label).length);
  return {
    count: points.length,
    train: points.filter(({ test }) => !test).length,
    classes: tally.filter(Boolean).length,
    of: Object.fromEntries(classes.map((name, label) => [name, tally[label]])),
    added: points.length - shifts.length,
    erased: before.size - shifts.length,
    moved: shifts.filter(Boolean).length,
    shift: Math.max(0, ...shifts),
  };
}

/** @param {Scene} scene @param {Scene} [start] @returns {Promise<Facts>} */
export async function measure(scene, start = scene) {
  const panels = wallPanels(scene);
  const all = await Promise.all(panels.map((panel) => panelFacts(panel, scene)));
  return {
    // Reversed, so that a model's name stands for its first panel.
    ...Object.fromEntries(panels.map(({ model }, i) => [model, all[i]]).reverse()),
    ...Object.fromEntries(panels.map(({ id }, i) => [id, all[i]])),
    points: pointFacts(scene, start),
  };
}
