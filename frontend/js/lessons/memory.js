/** What the browser keeps of lessons: progress, the lessons that were handed out, and where this tab is. */

import { isRecord } from "../keeping/shapes.js";
import * as storage from "../keeping/storage.js";

/** What a lesson's JSON begins with, wherever it is kept. */
export const HEADER = { format: "boundarylab-lesson", version: 1 };

const PREFIX = "boundarylab-lesson-";
const PROGRESS = `${PREFIX}progress`;
const PLACE = `${PREFIX}place`;
const HANDED = "handed-in";

/** Which lesson this tab is in, and at which step. */
export const place = {
  read: () => storage.parsed(storage.tab.read(PLACE)),
  /** @param {{id: string, step: number} | null} value */
  write: (value) => storage.tab.write(PLACE, value && JSON.stringify(value)),
};

/** @returns {Record<string, any>} */
function allProgress() {
  const all = storage.parsed(storage.read(PROGRESS));
  return isRecord(all) ? all : {};
}

/**
 * @typedef {object} Progress
 * @property {number} step where the student left off
 * @property {number[]} passed the steps whose challenge they have solved, and the last step once they have read it
 * @property {boolean} done
 */

/** @param {string} id @returns {Progress} */
export function progressOf(id) {
  const { step, passed, done } = allProgress()[id] ?? {};
  return {
    step: Number.isInteger(step) && step > 0 ? step : 0,
    passed: Array.isArray(passed) ? passed : [],
    done: done === true,
  };
}

/** @param {string} id @param {Partial<Progress>} change */
export function noteProgress(id, change) {
  storage.write(PROGRESS, JSON.stringify({ ...allProgress(), [id]: { ...progressOf(id), ...change } }), false);
}

/** The key of a student's work on a step, or without a step the start of all such keys. @param {string} id @param {number} [index] */
export const workKey = (id, index) => `${PREFIX}work:${id}:${index ?? ""}`;

/** The ids of the lessons opened from a file or link, oldest first. */
export const handedIds = () => storage.keys(PREFIX + HANDED).map((key) => key.slice(PREFIX.length));

/** @param {string} id */
export const handedLesson = (id) => storage.parsed(storage.read(PREFIX + id));

/** Returns its id, which is the same whenever the same lesson is opened. @param {unknown} json */
export function keepHanded(json) {
  const text = JSON.stringify(json);
  const id = handedIds().find((id) => storage.read(PREFIX + id) === text) ?? `${HANDED}-${storage.newId()}`;
  storage.write(PREFIX + id, text, false);
  return id;
}

/** Remove a handed-out lesson, with the progress and the work in it. @param {string} id */
export function forgetHanded(id) {
  for (const key of [PREFIX + id, ...storage.keys(workKey(id))]) storage.remove(key);
  storage.write(PROGRESS, JSON.stringify({ ...allProgress(), [id]: undefined }), false);
}
