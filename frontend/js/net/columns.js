/** What the server works out from a table's columns. */

import { isMissing, titleOf } from "../state/cells.js";
import { call } from "./api.js";

/** @import {Column, Table} from "../state/types.js" */

/**
 * @typedef {object} Fitted Principal components.
 * @property {(number | null)[][]} scores by component and row
 * @property {number[]} shares
 * @property {number[][]} loadings by component and column
 * @property {number} rows how many training rows they were fitted on
 */

/** @type {WeakMap<Column, Column>} */
const ready = new WeakMap();

/** A column as the models get it: its code for "missing" is null, and its logarithm is taken. @param {Column} column @returns {Promise<Column>} */
export async function prepared(column) {
  const known = ready.get(column);
  if (known) return known;
  const plain = column.values.map((cell) => (isMissing(column, cell) ? null : cell));
  const values = column.log ? (await call("columns/logarithm", { values: plain })).values : plain;
  ready.set(column, { name: titleOf(column), kind: column.kind, values, order: column.order });
  return prepared(column);
}

/** @param {Table} table @param {number[]} places */
export const preparedAt = ({ columns }, places) => Promise.all(places.map((place) => prepared(columns[place])));

/** @type {{of: unknown[], fitted: Fitted} | null} */
let last = null;

/** The principal components of these columns, fitted on the training rows. @param {Table} table @param {number[]} places @param {AbortSignal} [signal] @returns {Promise<Fitted>} */
export async function fitComponents(table, places, signal) {
  const of = [places.length, table.test, ...places.map((place) => table.columns[place])];
  if (last?.of.every((part, i) => part === of[i])) return last.fitted;
  const fitted = await call(
    "columns/components",
    { columns: await preparedAt(table, places), test: table.test },
    signal,
  );
  last = { of, fitted };
  return fitted;
}
