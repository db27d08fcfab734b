/** Looking for settings that solve a challenge, with the judge that students get. */

import { applies, valueInWords, valuesOf, withControl } from "../../state/panels.js";
import { wallPanels } from "../../state/scene.js";
import { stopsOf } from "../../views/controls.js";
import { scoring } from "../facts.js";
import { assess } from "../judge.js";
import { sceneFrom, settingNamed } from "../scenes.js";
import { steadyName } from "../step-controls.js";
import { drawingTools } from "./soundness.js";

/** @import {Control} from "../../state/catalog.js" */
/** @import {Panel, Scene} from "../../state/types.js" */
/** @import {Step} from "../types.js" */
/** @typedef {{panel: Panel, control?: Control, values: any[]}} Dial without a control, it is the seed */

const MOST_TRIES = 300;
const MOST_MILLISECONDS = 20_000;
const SEEDS = 20;

/** Whether the controls are all that a student has. What can be drawn, dragged or pinned cannot be tried out. @param {Step} step @param {Scene} start */
const isSearchable = (step, start) =>
  drawingTools(step).length === 0 &&
  step.challenge?.free.length === 0 &&
  !scoring(start) &&
  !JSON.stringify(step.challenge.goals).includes(".probe.");

/** @param {Step} step @param {Scene} start @returns {Dial[]} */
function dialsOf(step, start) {
  const offered = step.controls.flatMap((path) => settingNamed(start, path) ?? []);
  return offered.map(({ panel, control }) => {
    if (!control) return { panel, values: Array.from({ length: SEEDS }, (_, i) => panel.seed + i) };
    const named = control.options?.map(({ value }) => value) ?? [];
    const values = control.slider ? [...stopsOf(control), ...named] : named.length ? named : [false, true];
    return { panel, control, values: [...new Set(values)] };
  });
}

/** The places that have solved a challenge, by its goals and dials. What suits one student's points mostly suits the next's. @type {Map<string, number[][]>} */
const winners = new Map();

/**
 * The places of the dials to try: all in turn if they are few, else scattered over all.
 * @param {Dial[]} dials
 * @param {number} total of their combinations
 * @param {number[][]} likely those to begin with
 */
function* places(dials, total, likely) {
  // The fractions of multiples of square roots of primes fill a cube evenly.
  const strides = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].map(Math.sqrt);
  const sizes = dials.map(({ values }) => values.length);
  const tried = new Set(likely.map(String));
  yield* likely;
  for (let i = 0; tried.size < Math.min(total, MOST_TRIES); i++) {
    const place = sizes.map((size, d) => Math.floor(((i * strides[d]) % 1) * size));
    if (!tried.has(String(place))) yield place;
    tried.add(String(place));
  }
}

/** @param {Scene} start @param {Dial[]} dials @param {number[]} place @returns {Scene} */
function turned(start, dials, place) {
  const panels = start.panels.map((was) => {
    const panel = { ...was };
    for (const [d, { panel: owner, control, values }] of dials.entries()) {
      if (owner === was && control) panel.params = withControl(panel, control, values[place[d]]);
      else if (owner === was) panel.seed = values[place[d]];
    }
    return panel;
  });
  return { ...start, panels };
}

/** @param {Scene} scene @param {Dial[]} dials */
function inWords(scene, dials) {
  const words = dials.flatMap(({ panel: { id }, control }) => {
    const panel = /** @type {Panel} */ (scene.panels.find((panel) => panel.id === id));
    const values = valuesOf(panel, scene);
    const owner = wallPanels(scene).length > 1 ? `${steadyName(panel, scene)}: ` : "";
    if (!control) return `${owner}seed ${panel.seed}`;
    return applies(control, values) ? `${owner}${control.label} ${valueInWords(control, values[control.name])}` : [];
  });
  return words.join(", ");
}

/**
 * @param {Step} step with a challenge
 * @param {AbortSignal} [signal] ends the search, which then has found nothing
 * @returns {Promise<{solution: string | null, tried: number, triedAll: boolean} | null>} null if it cannot be searched
 */
export async function search(step, signal) {
  const start = await sceneFrom(step.revealed ?? step.scene);
  if (!isSearchable(step, start)) return null;
  const dials = dialsOf(step, start);
  const total = dials.reduce((product, { values }) => product * values.length, 1);
  const end = performance.now() + MOST_MILLISECONDS;
  const key = JSON.stringify([step.challenge?.goals, dials.map(({ values }) => values)]);
  let tried = 0;
  for (const place of places(dials, total, winners.get(key) ?? [])) {
    if (signal?.aborted || performance.now() > end) break;
    const scene = turned(start, dials, place);
    tried++;
    if (!(await assess(step, scene, start)).verdict?.passed) continue;
    winners.set(key, [place, ...(winners.get(key) ?? []).filter((other) => String(other) !== String(place))]);
    return { solution: inWords(scene, dials), tried, triedAll: false };
  }
  return { solution: null, tried, triedAll: tried === total && dials.every(({ control }) => control) };
}
