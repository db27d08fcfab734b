/** A scene's table as it is stored. docs/scenes.md describes the format. */

import { catalog } from "../state/catalog.js";
import { counting } from "../state/table.js";
import * as is from "./shapes.js";

/** @import {Column, Scene, ShownTable} from "../state/types.js" */

/** A class column that was drawn, and two principal components, may come on top of the limit. */
const ADDED_COLUMNS = 3;

/** A list that only counts up is left out. @param {number[]} list @param {number} from */
const unlessCounting = (list, from) => (list.every((entry, i) => entry === from + i) ? undefined : list);

/** @param {ShownTable} table */
export const storedTable = ({ shown, numbers, ...rest }) => ({
  ...rest,
  numbers: unlessCounting(numbers, 1),
  rows: unlessCounting(shown.rows, 0),
});

const words = is.such((value) => typeof value === "string" && value !== "", "some text");
const finite = is.such(Number.isFinite, "a number");

/** @type {is.Check<Column>} */
function column(value, path) {
  const { kind } = is.fields({ kind: is.oneOf(["number", "text", "time"]) })(value, path);
  const cell = kind === "text" ? words : finite;
  const { order, log, ...rest } = is.fields({
    name: words,
    values: is.list(is.optional(cell, null), catalog.limits.points),
    order: is.optional(is.list(words, catalog.limits.points), undefined),
    id: is.optional(is.flag, undefined),
    log: is.optional(is.flag, undefined),
    code: is.optional(cell, undefined),
  })(value, path);
  return { kind, ...rest, ...(order && kind === "text" && { order }), ...(log && kind === "number" && { log }) };
}

/** @param {unknown[]} list @param {number} length @param {string} path */
function checkLength(list, length, path) {
  if (list.length !== length) throw is.damage(path, `should have ${length} entries`);
}

/** @param {number[]} list @param {string} path */
function checkRising(list, path) {
  if (list.some((entry, i) => entry <= list[i - 1])) throw is.damage(path, "should rise");
}

/** @param {unknown} stored @param {Pick<Scene, "points" | "classes">} scene @returns {ShownTable | null} */
export function readTable(stored, { points, classes }) {
  if (stored == null) return null;
  const { fields, list, optional, whole } = is;
  const { points: most, kept_columns: widest } = catalog.limits;
  const { columns } = fields({ columns: list(column, widest + ADDED_COLUMNS) })(stored, "table");
  if (columns.length < 2) throw is.damage("table.columns", "should be at least two");
  const n = columns[0].values.length;
  const place = whole(columns.length - 1);
  const components = fields({
    of: list(place, widest),
    at: whole(columns.length - 2),
    shares: is.pair(is.within(2), is.within(2)),
    byHand: optional(list(whole(), most), []),
  });
  const { rows, ...table } = fields({
    x: place,
    y: place,
    label: optional(place, null),
    numbers: optional(list(whole(), most), counting(n, 1)),
    test: optional(list(is.flag, most), Array(n).fill(false)),
    rows: optional(list(whole(), most), counting(points.length)),
    components: optional(components, null),
  })(stored, "table");

  for (const [i, { values }] of columns.entries()) checkLength(values, n, `table.columns[${i}].values`);
  checkLength(table.numbers, n, "table.numbers");
  checkLength(table.test, n, "table.test");
  checkLength(rows, points.length, "table.rows");
  checkRising(table.numbers, "table.numbers");
  checkRising(rows, "table.rows");
  if (rows.some((row) => row >= n)) throw is.damage("table", "has too few rows for the points");
  const at = table.components?.at;
  if (at !== undefined && columns.slice(at, at + 2).some(({ kind }) => kind !== "number"))
    throw is.damage("table.components.at", "should lead to two columns of numbers");
  for (const [i, row] of rows.entries()) table.test[row] = points[i].test;
  return { ...table, columns, shown: { rows, points, classes } };
}
