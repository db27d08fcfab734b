/** A table that the server has read, and the way from its columns to the wall. */

import { call } from "../net/api.js";
import { pointsThumbnail } from "../plot/thumbnail.js";
import { loadData, TEST_SHARE } from "../state/drawing.js";
import { blankScene, pointsFrom } from "../state/scene.js";
import { scene } from "../state/store.js";
import { saysNoMore } from "../state/table.js";
import { keptOf, rowsToKeep } from "./keep.js";

/** @import {Point, Scene, ShownTable, Source, Task} from "../state/types.js" */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {"number" | "text" | "time"} kind
 * @property {(number | string | null)[]} values
 * @property {string[] | null} [order]
 * @property {number} distinct
 * @property {boolean} can_be_axis
 * @property {boolean} can_be_class
 * @property {boolean} is_id
 *
 * @typedef {"x" | "y" | "label" | "test"} Role
 * @typedef {Record<Role, number | null>} Roles places in the table's columns
 * @typedef {{parameter: string, text: string, chosen: string, choices: {value: string, label: string}[]}} Question
 *
 * @typedef {object} Table
 * @property {Column[]} columns
 * @property {number} rows
 * @property {boolean} header
 * @property {number | null} header_line
 * @property {string | null} [delimiter]
 * @property {{line: number, text: string, row: number | null}[]} lines
 * @property {Task | null} task
 * @property {Roles} guess
 * @property {string[]} notes
 * @property {Question[]} questions
 * @property {string[]} sheets
 * @property {string | null} sheet
 *
 * @typedef {object} Draft A table, and all that the person has said about it.
 * @property {string} title
 * @property {string} [credit]
 * @property {Blob} [file] to be read again with other `answers`
 * @property {Record<string, string>} answers
 * @property {Table} table
 * @property {Roles} roles
 * @property {number} seed of the sample, if the table is too long
 *
 * @typedef {object} Placed A draft's rows as points.
 * @property {Point[]} points
 * @property {number[]} rows each point's row
 * @property {ShownTable} table what is kept of it
 * @property {string[]} classes none if no column was chosen for them
 * @property {Scene["axes"]} axes
 * @property {Source["suits"]} suits
 * @property {string[]} notes
 * @property {boolean} sampled
 */

/** @type {Role[]} */
export const ROLES = ["x", "y", "label", "test"];

export const STANDARDISED = "Models that measure distance start standardised.";

/** A file can be read again as long as undo can reach its points. @type {WeakMap<Source, Draft>} */
export const drafts = new WeakMap();

/** A table of a few rows is a worked example, and needs them all. @param {Table} table */
export const holdsOut = ({ rows }) => rows >= 20;

/**
 * Whether each of these rows is held out: as a column says, or else a seeded share of each class.
 * @param {Draft} draft
 * @param {number[]} rows
 * @param {string[] | null} classes
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean[]>}
 */
async function sidesOf({ table, roles, seed }, rows, classes, signal) {
  if (rows.length === 0 || (roles.test === null && !holdsOut(table))) return rows.map(() => false);
  if (roles.test === null) {
    const label = classes ?? rows.map(() => "");
    return (await call("split", { label, test_share: TEST_SHARE, seed }, signal)).test;
  }
  // The server reads a column's words for test and train as it makes points, so the rows are given a place.
  const column = table.columns[roles.test];
  const x = { name: "row", kind: "number", values: rows };
  const test = { ...column, values: rows.map((row) => column.values[row]) };
  return (await call("import/points", { x, y: x, test }, signal)).points.test;
}

/** Rows that these axes cannot show get a side too, which they keep on any others. @param {Draft} draft @param {AbortSignal} [signal] @returns {Promise<Placed>} */
export async function place(draft, signal) {
  const { table, roles, seed } = draft;
  const chosen = Object.fromEntries(ROLES.map((role) => [role, table.columns[roles[role] ?? -1] ?? null]));
  const reply = await call("import/points", { ...chosen, sample: true, seed }, signal);
  const rows = rowsToKeep(table.rows, reply.rows);
  const shown = new Set(reply.rows);
  const absent = rows.filter((row) => !shown.has(row));
  const [test, others] = await Promise.all([
    reply.points.test ?? sidesOf(draft, reply.rows, reply.points.label, signal),
    sidesOf(draft, absent, null, signal),
  ]);
  const held = new Set([...shown].filter((_, i) => test[i]).concat(absent.filter((_, i) => others[i])));
  const points = pointsFrom({ ...reply.points, test }, reply.classes);
  const classes = reply.classes.length ? reply.classes : blankScene().classes;
  const sides = rows.map((row) => held.has(row));
  const kept = keptOf(draft, rows, sides, { points, classes, rows: reply.rows });
  return { ...reply, points, table: kept.table, notes: [...reply.notes, ...kept.notes] };
}

/** @param {Placed} placed @param {{width: number, height: number}} size */
export const thumbnailOf = ({ points, classes }, size) =>
  pointsThumbnail(points, { ...size, task: classes.length ? "classification" : "regression" });

/** The wall on show, unless it needs classes and there are none. @param {Roles} roles @returns {Task} */
export const wallFor = ({ label }) => (label === null && scene.wall === "classification" ? "clustering" : scene.wall);

/** Put the points on the wall, as one undo step. @param {Draft} draft @param {Placed} placed @param {Task} wall */
export function load(draft, { points, axes, table, suits }, wall) {
  const source = { title: draft.title, equal: false, credit: draft.credit, suits };
  drafts.set(source, draft);
  loadData({ points, classes: table.shown.classes, axes, table: saysNoMore(table) ? null : table, source, wall });
}
