/** The scenes in this browser's storage, one key each. Only a person removes one that holds their work. */

import { fairSample } from "../plot/thumbnail.js";
import { toStored } from "./format.js";
import * as storage from "./storage.js";

/** @import {Scene} from "../state/types.js" */

/**
 * What of a scene is a person's own.
 *
 * @typedef {object} Work
 * @property {boolean} drawn false if the Data menu, a link or a file has these very points and names
 * @property {boolean} arranged false if its panels are as they came, or have gone on to the next data
 */

/**
 * What the Recent list needs, on a line before the scene, so that listing parses no points.
 *
 * @typedef {object} Summary
 * @property {string} title
 * @property {number} size the number of points
 * @property {string[]} classes those that have points
 * @property {number} models on the wall that was on show
 * @property {string} likeness the same for copies, which differ only in what is being looked at
 * @property {{x: number, y: number, label: number}[]} sketch
 *
 * @typedef {Summary & Work & {key: string, saved: number, offered?: boolean}} Entry
 */

export const PREFIX = "boundarylab:scene:";
const MOST_SPARES = 6;
const SKETCH_POINTS = 72;

/** @type {WeakMap<object, string>} */
const fingerprints = new WeakMap();

/** A column is read only when it has changed. @param {NonNullable<ReturnType<typeof toStored>["table"]>} table */
function likenessOf({ columns, ...rest }) {
  for (const column of columns)
    if (!fingerprints.has(column)) fingerprints.set(column, storage.fingerprint(JSON.stringify(column)));
  return [rest, columns.map((column) => fingerprints.get(column))];
}

/** @param {ReturnType<typeof toStored>} stored @returns {Summary} */
function summaryOf({ points, classes, axes, table, source, panels, wall }) {
  const dots = points.x.map((x, i) => ({ x, y: points.y[i], label: points.label[i] }));
  return {
    title: source.title,
    size: dots.length,
    classes: classes.filter((_, label) => points.label.includes(label)),
    models: panels.filter((panel) => panel.wall === wall).length,
    likeness: storage.fingerprint(
      JSON.stringify([points, classes, axes, source.title, panels, ...(table ? [likenessOf(table)] : [])]),
    ),
    sketch: fairSample(dots, SKETCH_POINTS),
  };
}

/** A scene as the shelf holds it. @param {Scene} scene @param {Work} work */
export function textOf(scene, work) {
  const stored = toStored(scene);
  const head = { ...summaryOf(stored), ...work, offered: scene.source.offered, saved: Date.now() };
  return `${JSON.stringify(head)}\n${JSON.stringify(stored)}`;
}

/** The stored scene under a key, or null. @param {string} key */
export function read(key) {
  const text = storage.read(key) ?? "";
  return storage.parsed(text.slice(text.indexOf("\n") + 1));
}

/** One that cannot be read is left alone: a later release may have written it. @param {string} key @returns {Entry[]} */
function entryAt(key) {
  const text = storage.read(key) ?? "";
  const head = storage.parsed(text.slice(0, text.indexOf("\n")));
  if (!Array.isArray(head?.sketch)) return [];
  if ("arranged" in head) return [{ ...head, key }];
  // The first release's summary knew only the points, so any of its scenes may hold work in the panels.
  const stored = read(key);
  return stored ? [{ ...head, ...summaryOf(stored), arranged: true, key }] : [];
}

/** Newest first. */
export const entries = () =>
  storage
    .keys(PREFIX)
    .flatMap(entryAt)
    .sort((a, b) => b.saved - a.saved);

/** @param {Work} work */
export const isWork = ({ drawn, arranged }) => drawn || arranged;

/** The first of each set of copies. @param {Entry[]} all */
export const withoutCopies = (all) => all.filter((one, i) => all.findIndex((e) => e.likeness === one.likeness) === i);

/** Remove a scene and its copies, but for the one in use. @param {Entry} entry @param {string} inUse */
export function forget({ likeness }, inUse) {
  for (const other of entries()) if (other.likeness === likeness && other.key !== inUse) storage.remove(other.key);
}

/** Remove all but the newest few spares: copies, and scenes with no work in them. @param {string} inUse */
export function tidy(inUse, most = MOST_SPARES) {
  const others = entries().filter(({ key }) => key !== inUse);
  // The oldest copy is the one that stays, since a newer one may be open in another tab and about to change.
  const works = withoutCopies(others.filter(isWork).reverse());
  const spares = others.filter((entry) => !works.includes(entry));
  for (const { key } of spares.slice(most)) storage.remove(key);
}
