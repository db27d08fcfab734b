/** The cells of a table's column: what they say, and what can be done with them. */

import { date, daysOf } from "../lib/dates.js";
import { readNumber } from "../lib/typed.js";
import { catalog } from "./catalog.js";

/** @import {Cell, Column, Table} from "./types.js" */

/** As the server calls the class of rows that have none. */
export const NO_CLASS = "(no class)";
const MOST_TICKS = 30;

/** @param {Column} column @param {Cell} cell */
export const isMissing = (column, cell) => cell === null || cell === column.code;

/** In full, as it would be typed. @param {Pick<Column, "kind">} column @param {Cell} cell */
export const spelled = ({ kind }, cell) =>
  kind === "time" && typeof cell === "number" ? date(cell) : String(cell ?? "");

/** @param {Column} column @param {Cell} cell */
export const classIn = (column, cell) => (isMissing(column, cell) ? NO_CLASS : spelled(column, cell));

/** What was typed, as a cell of this kind; undefined if it is none. @param {Pick<Column, "kind">} column @param {string} typed @returns {Cell | undefined} */
export function cellFrom({ kind }, typed) {
  const text = typed.trim().toWellFormed();
  if (text === "") return null;
  if (kind === "text") return text;
  const value = kind === "time" ? daysOf(text) : readNumber(text.replace(/%$/, "")).value; // % is a unit, as in a file.
  return Number.isFinite(value) ? value : undefined;
}

/** The same cells as words. @param {Column} column @returns {Column} */
export function asText(column) {
  if (column.kind === "text") return column;
  const values = column.values.map((cell) => (cell === null ? null : spelled(column, cell)));
  const code = column.code === undefined ? undefined : spelled(column, column.code);
  return { name: column.name, kind: "text", values, code };
}

/** A column of words in which only numbers, or only dates, are left becomes one of those. @param {Column} column @returns {Column} */
export function asValues(column) {
  if (column.kind !== "text") return column;
  for (const kind of /** @type {const} */ (["number", "time"])) {
    const read = (/** @type {Cell} */ cell) => cellFrom({ kind }, String(cell ?? ""));
    // A code such as `007` is no number.
    if (column.values.some((cell) => read(cell) === undefined || /^0\d/.test(String(cell)))) continue;
    const values = column.values.map((cell) => read(cell) ?? null);
    return { name: column.name, kind, values, code: read(column.code ?? null) ?? undefined };
  }
  return column;
}

/** @type {WeakMap<Column, {distinct: number, missing: number}>} */
const tallies = new WeakMap();

/** How many different values a column has, and how many rows have none. @param {Column} column */
export function tally(column) {
  let found = tallies.get(column);
  if (!found) {
    const present = column.values.filter((cell) => !isMissing(column, cell));
    found = { distinct: new Set(present).size, missing: column.values.length - present.length };
    tallies.set(column, found);
  }
  return found;
}

/** @param {Column} column */
export const canBeAxis = (column) => column.kind !== "text" || tally(column).distinct <= MOST_TICKS;

/** @param {Column} column */
export const canBeClass = (column) => tally(column).distinct <= catalog.limits.classes;

/** @param {Column} column */
export const titleOf = ({ name, log }) => (log ? `log₁₀ ${name}` : name);

/** Text that is different in nearly every row, such as the names of countries. @param {Column} column */
export function namesRows(column) {
  const { distinct, missing } = tally(column);
  return column.kind === "text" && distinct > 2 && distinct > 0.9 * (column.values.length - missing);
}

/** Whether a column came as an id, or only counts the rows. A file sorted by class would make it look telling. @param {Table} table @param {Column} column */
export const isId = ({ numbers }, { id = false, values }) =>
  id ||
  (values.length >= 10 &&
    [0, 1].some((less) => values.every((cell, i) => cell === null || cell === numbers[i] - less)));

/** Such as "Row 17: Valiant". @param {Table} table @param {number} row */
export function rowName({ columns, numbers, label }, row) {
  const name = columns.find((column, i) => i !== label && namesRows(column))?.values[row];
  return `Row ${numbers[row]}${name ? `: ${name}` : ""}`;
}

/** @param {Column[]} columns @param {string} wanted */
export function unusedName(columns, wanted) {
  let name = wanted;
  for (let n = 2; columns.some((column) => column.name === name); n++) name = `${wanted} (${n})`;
  return name;
}
