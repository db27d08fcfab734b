/** Edits to a table. Each gives another table, which `changeTable` then puts on the wall. */

import { count, number } from "../lib/format.js";
import { isAmbiguous, readNumber } from "../lib/typed.js";
import { catalog } from "./catalog.js";
import { asText, asValues, cellFrom, unusedName } from "./cells.js";
import { counting, isComponent, mostRows, onlyRows, widthOf, withEmptyRows } from "./table.js";

/** @import {Column, Table} from "./types.js" */
/** @typedef {"x" | "y" | "label"} Role */
/** @typedef {{row: number, column: number, text: string}} Typed */

/** An edit that cannot be made. Its message is for a person. */
export class BadEdit extends Error {}

/**
 * Choosing the other axis's column swaps the two.
 * @template {Record<Role, number | null>} Chosen a table, or the roles in one that is being imported
 * @param {Chosen} table
 * @param {keyof Chosen} role
 * @param {number | null} column
 * @returns {Chosen}
 */
export function withRole(table, role, column) {
  if (role !== "x" && role !== "y") return { ...table, [role]: column };
  const other = role === "x" ? "y" : "x";
  return { ...table, [role]: column, [other]: table[other] === column ? table[role] : table[other] };
}

/** @param {Table} table @param {number} place @param {Partial<Column>} change @returns {Table} */
export const withColumn = (table, place, change) => ({
  ...table,
  columns: table.columns.with(place, { ...table.columns[place], ...change }),
});

/** @param {Table} table @returns {Table} */
export function withNewColumn(table) {
  const { kept_columns: most, kept_cells: cells } = catalog.limits;
  if (widthOf(table) >= most || (widthOf(table) + 1) * table.numbers.length > cells)
    throw new BadEdit(`A table is kept up to ${count(most, "column")} and ${count(cells, "cell")}.`);
  const name = unusedName(table.columns, `column ${widthOf(table) + 1}`);
  return { ...table, columns: [...table.columns, { name, kind: "number", values: table.numbers.map(() => null) }] };
}

/** @param {Table} table @param {number} row @returns {Table} */
export const withoutRow = (table, row) =>
  onlyRows(computedAgain(table, [row]), counting(table.numbers.length).toSpliced(row, 1));

/** A slip of the finger makes a new column one of words. Once that is mended, its axis shows numbers again. @param {Table} table @returns {Table} */
export const withKindsFitted = (table) => ({
  ...table,
  columns: table.columns.map((column, place) =>
    place !== table.label && [table.x, table.y].includes(place) ? asValues(column) : column,
  ),
});

/** Rows that were put on the principal components by hand go by their cells again. @param {Table} table @param {number[]} rows @returns {Table} */
function computedAgain(table, rows) {
  const { components } = table;
  const numbers = new Set(rows.map((row) => table.numbers[row]));
  const byHand = components?.byHand.filter((number) => !numbers.has(number)) ?? [];
  return { ...table, components: components && { ...components, byHand } };
}

/** Why this cannot be typed into a column; null if it can. An empty column and the class column take words too. @param {Table} table @param {number} place @param {string} text */
export function objectionTo(table, place, text) {
  const column = table.columns[place];
  const longest = catalog.limits.name_length;
  if (isComponent(table, place)) return `${column.name} is worked out from the other columns.`;
  if (text.length > longest) return `A cell takes at most ${longest} characters.`;
  const cell = cellFrom(column, text);
  const largest = catalog.limits.coordinate;
  if (typeof cell === "number" && Math.abs(cell) > largest) return `A number must lie within ±${number(largest)}.`;
  if (cell !== undefined) return null;
  if (column.kind === "number" && isAmbiguous(text)) return readNumber(text).fault ?? null;
  if (place === table.label || column.values.every((cell) => cell === null)) return null;
  return `“${text}” is not ${column.kind === "time" ? "a date, such as 2024-01-30" : "a number"}.`;
}

/** The first of several pasted values that would make words of them all, such as `NA`, a name or `$5`. @param {string[]} texts */
function strayAmong(texts) {
  /** @param {Column["kind"]} kind */
  const unread = (kind) => texts.find((text) => cellFrom({ kind }, text) === undefined);
  return texts.length > 1 && texts.some((text) => /^\W*\d/.test(text)) && unread("time") && unread("number");
}

/** Typing past the last row adds rows, which start in the class of the row above. @param {Table} before @param {Typed[]} typed @param {string} firstClass @returns {Table} */
export function withCells(before, typed, firstClass) {
  const n = before.numbers.length;
  const added = typed.reduce((most, { row }) => Math.max(most, row + 1 - n), 0);
  if (added && n + added > mostRows(before)) throw new BadEdit(`The limit is ${count(mostRows(before), "row")}.`);
  const table = added ? withEmptyRows(before, added) : before;
  const columns = [...table.columns];
  if (added && table.label !== null)
    columns[table.label].values.fill(n ? columns[table.label].values[n - 1] : firstClass, n);
  for (const place of new Set(typed.map(({ column }) => column))) {
    const here = typed.filter(({ column }) => column === place);
    for (const { text } of here) {
      const objection = objectionTo(before, place, text);
      if (objection) throw new BadEdit(objection);
    }
    const stray = place !== table.label && columns[place].kind === "number" && strayAmong(here.map(({ text }) => text));
    if (stray) throw new BadEdit(`“${stray}” is not a number. Paste the whole table outside the grid to have it read.`);
    const isWords = here.some(({ text }) => cellFrom(columns[place], text) === undefined);
    const column = isWords ? asText(columns[place]) : columns[place];
    const values = [...column.values];
    for (const { row, text } of here) values[row] = cellFrom(column, text) ?? null;
    columns[place] = { ...column, values };
  }
  const inputs = typed.filter(({ column }) => table.components?.of.includes(column));
  return computedAgain(
    { ...table, columns },
    inputs.map(({ row }) => row),
  );
}

/** A code for "missing" in one column, or in every one of its kind that holds it. @param {Table} table @param {number} place @param {Column["code"]} code @param {boolean} everywhere @returns {Table} */
export function withCode(table, place, code, everywhere) {
  const { kind, code: old } = table.columns[place];
  /** @param {Column} column @param {number} i */
  const alike = (column, i) =>
    column.kind === kind &&
    !isComponent(table, i) &&
    (code === undefined ? column.code === old : column.values.includes(code));
  const columns = table.columns.map((column, i) =>
    i === place || (everywhere && alike(column, i)) ? { ...column, code } : column,
  );
  return { ...table, columns };
}

/** Ask for the principal components of these columns. Other columns make other axes, on which nothing is placed by hand yet. @param {Table} table @param {number[]} of @returns {Table & {components: NonNullable<Table["components"]>}} */
export function withComponents(table, of) {
  const { components, columns } = table;
  if (components)
    return {
      ...table,
      components: { ...components, of, byHand: `${of}` === `${components.of}` ? components.byHand : [] },
    };
  const values = table.numbers.map(() => null);
  /** @type {Column[]} */
  const added = ["PC 1", "PC 2"].map((name) => ({ name: unusedName(columns, name), kind: "number", values }));
  return {
    ...table,
    columns: [...columns, ...added],
    components: { of, at: columns.length, shares: [0, 0], byHand: [] },
  };
}
