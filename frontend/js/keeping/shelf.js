/**
 * The scenes in this browser's storage, one key each, so that tabs never write over one another.
 * It is localStorage because only a synchronous write is sure to finish while a tab closes.
 * Every function here throws if storage is blocked.
 */

import { toStored } from "./format.js";

/** @import {Scene} from "../state/types.js" */

/**
 * What the Recent list needs, on a line before the scene, so that listing parses no points.
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {number} size the number of points
 * @property {number} saved
 * @property {boolean} drawn false if the Data menu, a link or a file has these very points
 * @property {string} likeness the same for copies of one drawing
 * @property {import("../importing/scatter.js").Dot[]} sketch
 */

const PREFIX = "boundarylab:scene:";
const MOST_DRAWINGS = 30;
const MOST_SPARES = 6;
const SKETCH_POINTS = 120;

/** Newest first. @returns {Entry[]} */
export function entries() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap(entryAt).sort((a, b) => b.saved - a.saved);
}

/** One that cannot be read is left alone: a later release may have written it. @param {string} key @returns {Entry[]} */
function entryAt(key) {
  const text = localStorage.getItem(key) ?? "";
  try {
    const entry = JSON.parse(text.slice(0, text.indexOf("\n")));
    return Array.isArray(entry.sketch) ? [{ ...entry, id: key.slice(PREFIX.length) }] : [];
  } catch {
    return [];
  }
}

/** The stored scene as JSON text, if it is still there. @param {string} id */
export function read(id) {
  const text = localStorage.getItem(PREFIX + id);
  return text?.slice(text.indexOf("\n") + 1);
}

/** The newest copy of each. @param {Entry[]} all */
export const withoutCopies = (all) => all.filter((one, i) => all.findIndex((e) => e.likeness === one.likeness) === i);

/** Remove a drawing and its copies, but for the one in use. @param {Entry} entry @param {string} inUse */
export function forget({ likeness }, inUse) {
  remove(entries().filter((other) => other.likeness === likeness && other.id !== inUse));
}

/** @param {Entry[]} doomed */
function remove(doomed) {
  for (const { id } of doomed) localStorage.removeItem(PREFIX + id);
}

/** Copies, and untouched sets and links, are spares. They are counted apart, so that they never push a drawing out. */
function sorted() {
  const all = entries();
  const drawings = withoutCopies(all.filter((entry) => entry.drawn));
  return { drawings, spares: all.filter((entry) => !drawings.includes(entry)) };
}

/** Only spares give way when storage is full; if that is not enough, it throws. @param {string} id @param {Scene} scene @param {boolean} drawn */
export function write(id, scene, drawn) {
  const [stored, { title }] = [toStored(scene), scene.source];
  const likeness = hash(stored.points);
  const entry = { title, size: scene.points.length, saved: Date.now(), drawn, likeness, sketch: sketchOf(scene) };
  const [key, text] = [PREFIX + id, `${JSON.stringify(entry)}\n${JSON.stringify(stored)}`];
  const isNew = localStorage.getItem(key) === null;
  try {
    localStorage.setItem(key, text);
  } catch {
    remove(sorted().spares.filter((spare) => spare.id !== id));
    localStorage.setItem(key, text);
  }
  if (!isNew) return;
  const { drawings, spares } = sorted();
  remove([...drawings.slice(MOST_DRAWINGS), ...spares.slice(MOST_SPARES)].filter((old) => old.id !== id));
}

/** Two 32-bit hashes in the manner of FNV, of the low and the high halves of every number. @param {ReturnType<typeof toStored>["points"]} points */
function hash({ x, y, label, test }) {
  const words = new Int32Array(new Float64Array(x.concat(y, label, test.map(Number))).buffer);
  const sums = [0x811c9dc5, 0x811c9dc5];
  for (let i = 0; i < words.length; i++) {
    const mixed = Math.imul(sums[i & 1] ^ words[i], 0x01000193);
    sums[i & 1] = mixed ^ (mixed >>> 15); // Round numbers differ only in their high bits.
  }
  return `${x.length} ${sums.join(" ")}`;
}

/** A few of the points, evenly picked. @param {Scene} scene */
function sketchOf({ points }) {
  const size = Math.min(points.length, SKETCH_POINTS);
  const picked = Array.from({ length: size }, (_, i) => points[Math.floor((i * points.length) / size)]);
  return picked.map(({ x, y, label }) => ({ x, y, label }));
}
