/** A student's work on a step that sets a challenge or offers a tool. It waits for them until they start over. */

import { fromStored, toStored } from "../keeping/format.js";
import { Unreadable } from "../keeping/shapes.js";
import * as storage from "../keeping/storage.js";
import { scene, session, watch } from "../state/store.js";

/** @import {Scene} from "../state/types.js" */

/**
 * @typedef {object} Work
 * @property {Scene} scene
 * @property {number[]} origins each point's place among those that the step starts with, or −1 if it was added
 * @property {number | string | null} answer to the step's question
 */

/** @param {Scene} a @param {Scene} b */
export const sameWork = (a, b) => a.points === b.points && a.panels === b.panels && a.classes === b.classes;

/** An opened panel can hold a threshold, and the pin an answer. @param {Scene} a @param {Scene} b */
const sameToKeep = (a, b) => sameWork(a, b) && a.look === b.look && a.probe === b.probe;

/** @param {string} key @returns {Work | null} */
export function readWork(key) {
  const stored = storage.parsed(storage.read(key));
  try {
    return stored && { ...stored, scene: fromStored(stored.scene) };
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/** The change that puts the work back. A judge tells a moved point from an added one by its id. @param {Work} work @param {Scene} start */
export function resumed({ scene: { points, classes, panels, view, chosen, look, probe }, origins }, start) {
  const known = points.map((point, i) => ({ ...point, id: start.points[origins[i]]?.id ?? point.id }));
  return { points: known, classes, panels, view, chosen, look, probe };
}

/**
 * Save the work whenever the hand rests, until `signal` says to stop.
 * @param {string} key
 * @param {Scene} start
 * @param {() => Work["answer"]} answer
 * @param {AbortSignal} signal
 */
export function keepWork(key, start, answer, signal) {
  const places = new Map(start.points.map(({ id }, i) => [id, i]));
  let saved = { scene, answer: answer() };
  const save = () => {
    if (scene.source !== start.source || (sameToKeep(scene, saved.scene) && answer() === saved.answer)) return;
    saved = { scene, answer: answer() };
    const origins = scene.points.map(({ id }) => places.get(id) ?? -1);
    if (sameToKeep(scene, start) && saved.answer === null) storage.remove(key);
    else storage.write(key, JSON.stringify({ scene: toStored(scene), origins, answer: saved.answer }), true);
  };
  watch(
    () => [scene, session.gesturing, answer()],
    () => session.gesturing || save(),
    signal,
  );
  storage.beforeLeaving(save, signal);
}
