/** What the server last said about each panel. */

import { notify } from "./store.js";

/**
 * @typedef {object} Result
 * @property {import("./types.js").Fit | null} fit
 * @property {{field: string, cause: string} | null} refusal
 * @property {boolean} current whether it answers the scene as it is now
 */

/** @type {Result} */
const NOTHING = { fit: null, refusal: null, current: false };
/** @type {Map<number, Result>} */
const results = new Map();

/** @param {number | null} id */
export const resultOf = (id) => (id !== null && results.get(id)) || NOTHING;

/** @param {number} id @param {Partial<Result> | null} change null forgets the panel */
export function setResult(id, change) {
  if (change) results.set(id, { ...resultOf(id), ...change });
  else results.delete(id);
  notify();
}
