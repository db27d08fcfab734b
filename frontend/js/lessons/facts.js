/**
 * The figures that a lesson's text and conditions refer to. They are always those of the finished models,
 * so stopping the timeline halfway changes no sentence and passes no challenge.
 */

import { call, Refusal } from "../net/api.js";
import { dataOf, modelSpec, requestFit } from "../net/requests.js";
import { specOf, valuesOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { wallPanels } from "../state/scene.js";
import { referencesIn } from "./conditions.js";
import { hasHiddenTest, panelNamed, withTestPoints } from "./scenes.js";

/** @import {Panel, Point, Scene} from "../state/types.js" */
/** @import {Facts, Step} from "./types.js" */

/** For each list of points, the latest answer to each question about each panel. @type {WeakMap<Point[], Map<string, {key: string, reply: any}>>} */
const known = new WeakMap();
/** @type {WeakMap<Scene, {step: Step, facts: Promise<Facts>}>} */
const atStart = new WeakMap();

/** @typedef {(panel: Panel, part?: "cv" | "test") => boolean} Wants whether a panel's figures are wanted, or those that take further fits */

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

/** @param {Promise<any>} request */
async function unlessRefused(request) {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Refusal) return null; // The panel itself says why.
    throw error;
  }
}

/** @param {Panel} panel @param {Scene} scene */
const fit = (panel, scene) =>
  unlessRefused(requestFit(scene, panel, { ...wantedOf(panel, scene), view: { resolution: 2 } }));

/** On the same folds as in the Compare view. @param {Panel} panel @param {Scene} scene */
async function crossValidated(panel, scene) {
  const reply = await unlessRefused(
    call("compare/cross-validate", { ...dataOf(scene), panel: modelSpec(panel, scene) }),
  );
  return reply?.mean == null ? undefined : { [reply.metric]: reply.mean, spread: reply.spread };
}

/** @param {string} question @param {Panel} panel @param {Scene} scene @param {() => unknown} ask */
function remembered(question, panel, scene, ask) {
  const answers = known.get(scene.points) ?? new Map();
  const [about, key] = [`${question} ${panel.id}`, keyOf(panel, scene)];
  if (answers.get(about)?.key !== key) known.set(scene.points, answers.set(about, { key, reply: ask() }));
  return answers.get(about).reply;
}

/** @param {Panel} panel @param {Scene} scene @param {Scene} start @param {Wants} wants */
async function panelFacts(panel, scene, start, wants) {
  const isWanted = wants(panel) || wants(panel, "test");
  const hidden = hasHiddenTest(start) && wants(panel, "test");
  const [reply, cv, tested] = await Promise.all([
    isWanted ? remembered("fit", panel, scene, () => onScreen(panel, scene) ?? fit(panel, scene)) : undefined,
    wants(panel, "cv") ? remembered("cv", panel, scene, () => crossValidated(panel, scene)) : undefined,
    hidden ? remembered("test", panel, scene, () => fit(panel, withTestPoints(scene, start))) : undefined,
  ]);
  const { summary, metrics, steps, size, predictions, stop, probe, headline, threshold } = reply ?? {};
  const figures = { ...summary, ...metrics, steps, size, predictions, stop, probe, headline, threshold };
  return { ...figures, test: (tested ?? reply)?.metrics.test, cv, params: valuesOf(panel, scene), seed: panel.seed };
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

/** All the figures of a scene, or only those that are wanted. @param {Scene} scene @param {Scene} [start] @param {Wants} [wants] @returns {Promise<Facts>} */
export async function measure(scene, start = scene, wants = () => true) {
  const panels = wallPanels(scene);
  const all = await Promise.all(panels.map((panel) => panelFacts(panel, scene, start, wants)));
  return {
    // Reversed, so that a model's name stands for its first panel.
    ...Object.fromEntries(panels.map(({ model }, i) => [model, all[i]]).reverse()),
    ...Object.fromEntries(panels.map(({ id }, i) => [id, all[i]])),
    points: pointFacts(scene, start),
  };
}

/** @param {string[]} paths @param {Scene} scene @returns {Wants} */
const naming = (paths, scene) => (panel, part) =>
  paths
    .map((path) => path.split("."))
    .filter(([name]) => panelNamed(scene, name) === panel)
    .some(([, field]) => (part ? field === part : field !== "params" && field !== "seed"));

/** The figures that a step names, now and at its start. @param {Step} step @param {Scene} scene @param {Scene} start @returns {Promise<Facts>} */
export async function factsFor(step, scene, start) {
  const paths = referencesIn({ ...step, scene: null, revealed: null }).map(({ path }) => path);
  const earlier = paths.flatMap((path) => path.match(/^start\.(.*)/)?.[1] ?? []);
  if (earlier.length > 0 && atStart.get(start)?.step !== step) {
    atStart.set(start, { step, facts: measure(start, start, naming(earlier, start)) });
  }
  const [before, now] = await Promise.all([atStart.get(start)?.facts, measure(scene, start, naming(paths, scene))]);
  return { start: before, ...now };
}
