/**
 * The table behind the points.
 *
 * Drawing changes the points alone, so that a stroke costs the same with a table as without. The table remembers
 * the points that it last showed, and `tableOf` writes into its rows whatever has been done to them since.
 */

import { clamp } from "../lib/format.js";
import { catalog } from "./catalog.js";
import { asText, cellFrom, classIn, NO_CLASS, spelled, unusedName } from "./cells.js";

/** @import {Axis, Cell, Column, Point, Scene, ShownTable, Source, Table} from "./types.js" */

/** The name of a class column that came with no file. */
export const CLASS = "class";

/** @param {number} n @param {number} from */
export const counting = (n, from = 0) => Array.from({ length: n }, (_, i) => from + i);

/** @type {WeakMap<Source, Source>} */
const origins = new WeakMap();

/** The source as its data was first loaded, whatever has been chosen as the axes since. @param {Source} source */
export const originOf = (source) => origins.get(source) ?? source;

/** A source for the same data seen another way. @param {Source} source @param {Partial<Source>} change @returns {Source} */
export function derivedFrom(source, change) {
  const { offered, ...derived } = { ...source, ...change };
  origins.set(derived, originOf(source));
  return derived;
}

/** @param {Table} table @param {number | null} column */
export const isComponent = ({ components }, column) =>
  components !== null && (column === components.at || column === components.at + 1);

/** @param {Table} table */
export const showsComponents = (table) => isComponent(table, table.x) || isComponent(table, table.y);

/** How many columns it has, besides its principal components. @param {Table} table */
export const widthOf = ({ columns, components }) => columns.length - (components ? 2 : 0);

/** @param {Table} table */
export const mostRows = (table) =>
  Math.min(catalog.limits.points, Math.floor(catalog.limits.kept_cells / widthOf(table)));

/** How many points there may be. The table's rows that are not on the wall take room too. @param {Scene} scene */
export const mostPoints = ({ table }) =>
  table ? mostRows(table) - (table.numbers.length - table.shown.rows.length) : catalog.limits.points;

/** Whether the points say all that the table does, so that the scene needs none. @param {ShownTable} table */
export const saysNoMore = ({ columns, numbers, x, y, label, shown }) =>
  x === 0 &&
  y === 1 &&
  (label === null ? columns.length === 2 : columns.length === 3 && label === 2 && columns[2].name === CLASS) &&
  columns.every(({ log, code }) => !log && code === undefined) &&
  shown.rows.length === numbers.length &&
  numbers.every((number, i) => number === i + 1);

/** The table with only these rows. @template {Table} T @param {T} table @param {number[]} rows @returns {T} */
export const onlyRows = (table, rows) => ({
  ...table,
  columns: table.columns.map((column) => ({ ...column, values: rows.map((row) => column.values[row]) })),
  numbers: rows.map((row) => table.numbers[row]),
  test: rows.map((row) => table.test[row]),
});

/** The table with so many empty training rows at its end. @template {Table} T @param {T} table @param {number} n @returns {T} */
export const withEmptyRows = (table, n) => ({
  ...table,
  columns: table.columns.map((column) => ({ ...column, values: column.values.concat(Array(n).fill(null)) })),
  numbers: table.numbers.concat(counting(n, (table.numbers.at(-1) ?? 0) + 1)),
  test: table.test.concat(Array(n).fill(false)),
});

/** The cell that a place on an axis stands for. @param {Axis} axis @param {number} place @param {Partial<Column>} column @returns {Cell} */
function cellAt({ ticks }, place, { kind, log } = {}) {
  if (ticks) return ticks[clamp(Math.round(place), 0, ticks.length - 1)] ?? null;
  if (kind === "text") return String(place); // An empty wall has no ticks.
  return log ? 10 ** Math.min(place, 300) : place;
}

/** @param {Scene} scene @returns {ShownTable} */
function ofPointsAlone({ points, classes, axes }) {
  /** @param {"x" | "y"} name @returns {Column} */
  const along = (name) => {
    const axis = axes[name];
    const values = points.map((point) => cellAt(axis, point[name]));
    if (axis.ticks) return { name: axis.name, kind: "text", values, order: axis.ticks };
    return { name: axis.name, kind: axis.time ? "time" : "number", values };
  };
  const columns = [along("x"), along("y")];
  columns.push({ name: unusedName(columns, CLASS), kind: "text", values: points.map(({ label }) => classes[label]) });
  const shown = { rows: counting(points.length), points, classes };
  const test = points.map((point) => point.test);
  return { columns, numbers: counting(points.length, 1), test, x: 0, y: 1, label: 2, components: null, shown };
}

/**
 * The class column, after classes were renamed and drawn.
 * @param {Column} column
 * @param {string[]} classes as they were; a renamed one keeps its place among them
 * @param {Map<string, string>} renamed
 * @param {Map<number, string>} drawn by row
 * @returns {Column}
 */
function withClasses(column, classes, renamed, drawn) {
  const names = [...new Set([...renamed.values(), ...drawn.values()])];
  const fits = (/** @type {string} */ name) =>
    name === NO_CLASS || spelled(column, cellFrom(column, name) ?? null) === name;
  const wide = names.every(fits) ? column : asText(column);
  const values = wide.values.map((cell, row) => {
    const name = drawn.get(row) ?? renamed.get(classIn(wide, cell));
    return name === undefined ? cell : name === NO_CLASS ? null : (cellFrom(wide, name) ?? null);
  });
  const order = wide.order ?? (wide.kind === "text" && renamed.size ? classes : undefined);
  return { ...wide, values, order: order && [...new Set(order.map((name) => renamed.get(name) ?? name))] };
}

/** A table with no class column gets one when a class is drawn or named. @param {ShownTable} table @param {Scene} scene @returns {ShownTable} */
function withClassColumn(table, { points, classes }) {
  const [first] = table.shown.classes;
  if (table.label !== null || (classes[0] === first && points.every(({ label }) => label === 0))) return table;
  /** @type {Column} */
  const column = { name: unusedName(table.columns, CLASS), kind: "text", values: table.numbers.map(() => first) };
  return { ...table, columns: [...table.columns, column], label: table.columns.length };
}

/** A moved point changes its two cells, a drawn one is a new row, and an erased one takes its row along. @param {ShownTable} stale @param {Scene} scene @returns {ShownTable} */
function caughtUp(stale, scene) {
  const { points, classes, axes } = scene;
  const { shown } = stale;
  const places = new Map(shown.points.map(({ id }, i) => [id, i]));
  const added = points.filter(({ id }) => !places.has(id)).length;
  const classed = withClassColumn(stale, scene);
  const table = added ? withEmptyRows(classed, added) : classed;

  let next = stale.numbers.length;
  const rows = points.map(({ id }) => shown.rows[places.get(id) ?? -1] ?? next++);
  /** The points in which this differs, with their rows. @param {keyof Point} field */
  const changed = (field) =>
    points.flatMap((point, i) =>
      point[field] === shown.points[places.get(point.id) ?? -1]?.[field] ? [] : [{ point, row: rows[i] }],
    );

  const columns = [...table.columns];
  const byHand = new Set(table.components?.byHand);
  for (const name of /** @type {const} */ (["x", "y"])) {
    const column = columns[table[name]];
    // Where the class is also an axis, the class decides.
    const moved = table[name] === table.label ? [] : changed(name);
    if (moved.length === 0) continue;
    const values = [...column.values];
    for (const { point, row } of moved) values[row] = cellAt(axes[name], point[name], column);
    columns[table[name]] = { ...column, values };
    if (isComponent(table, table[name])) for (const { row } of moved) byHand.add(table.numbers[row]);
  }
  const renamed = new Map(shown.classes.flatMap((old, i) => (old === (classes[i] ?? old) ? [] : [[old, classes[i]]])));
  const drawn = new Map(changed("label").map(({ point, row }) => [row, classes[point.label]]));
  if (table.label !== null && renamed.size + drawn.size > 0)
    columns[table.label] = withClasses(columns[table.label], shown.classes, renamed, drawn);
  const switched = changed("test");
  const test = switched.length ? [...table.test] : table.test;
  for (const { point, row } of switched) test[row] = point.test;

  const components = table.components && { ...table.components, byHand: [...byHand] };
  return withoutErased({ ...table, columns, test, components, shown: { rows, points, classes } }, shown.rows);
}

/** @param {ShownTable} table @param {number[]} shownBefore @returns {ShownTable} */
function withoutErased(table, shownBefore) {
  const standing = new Set(table.shown.rows);
  const erased = new Set(shownBefore.filter((row) => !standing.has(row)));
  if (erased.size === 0) return table;
  const kept = counting(table.numbers.length).filter((row) => !erased.has(row));
  const now = new Map(kept.map((row, i) => [row, i]));
  const rows = table.shown.rows.map((row) => Number(now.get(row)));
  const rest = onlyRows(table, kept);
  // Their numbers may be given to new rows.
  const gone = new Set([...erased].map((row) => table.numbers[row]));
  const components = rest.components && {
    ...rest.components,
    byHand: rest.components.byHand.filter((n) => !gone.has(n)),
  };
  return { ...rest, components, shown: { ...table.shown, rows } };
}

/** @type {{of: unknown[], table: ShownTable} | null} */
let last = null;

/** The scene's table as it stands. Points that came from none have three columns. @param {Scene} scene */
export function tableOf(scene) {
  const { table, points, classes, axes } = scene;
  if (table?.shown.points === points && table.shown.classes === classes) return table;
  const of = [table, points, classes, axes];
  if (!last?.of.every((part, i) => part === of[i]))
    last = { of, table: table ? caughtUp(table, scene) : ofPointsAlone(scene) };
  return /** @type {NonNullable<typeof last>} */ (last).table;
}
