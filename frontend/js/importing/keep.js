/** What is kept of a table that has been read: as much as its stated size allows. */

import { count } from "../lib/format.js";
import { catalog } from "../state/catalog.js";
import { counting } from "../state/table.js";

/** @import {Column, ShownTable} from "../state/types.js" */
/** @import {Draft, Placed} from "./table.js" */

const MOST_NAMED = 3;

/** The rows that are points, and as many of the others as there is room for. @param {number} n @param {number[]} placed */
export function rowsToKeep(n, placed) {
  const onTheWall = new Set(placed);
  let room = catalog.limits.points - placed.length;
  return counting(n).filter((row) => onTheWall.has(row) || room-- > 0);
}

/** @param {string[]} names */
function leftOut(names) {
  const { kept_columns: columns, kept_cells: cells, kept_bytes: bytes } = catalog.limits;
  const more = names.length > MOST_NAMED ? ` and ${count(names.length - MOST_NAMED, "more column")}` : "";
  const named = names.slice(0, MOST_NAMED).map((name) => `“${name}”`);
  const limits = `${count(columns, "column")}, ${count(cells, "cell")} and ${bytes / 2 ** 20} MB`;
  return `A table is kept up to ${limits}, so ${named.join(", ")}${more} will not be.`;
}

/**
 * The chosen columns, and then from the left whichever others still fit. A column of test rows lives on as the rows' sides.
 * @param {Draft} draft
 * @param {number[]} rows
 * @param {boolean[]} test for each of `rows`
 * @param {Pick<Placed, "points" | "classes" | "rows">} placed
 * @returns {{table: ShownTable, notes: string[]}}
 */
export function keptOf({ table, roles }, rows, test, placed) {
  const { kept_columns: widest, kept_cells: cells, kept_bytes: bytes } = catalog.limits;
  const most = Math.min(widest, Math.floor(cells / rows.length));
  const chosen = [roles.x, roles.y, roles.label].filter((place) => place !== null);
  const others = [...table.columns.keys()].filter((place) => !chosen.includes(place) && place !== roles.test);
  /** @type {Map<number, Column>} */
  const kept = new Map();
  let room = bytes;
  for (const place of new Set([...chosen, ...others])) {
    if (kept.size === most) break;
    const { name, kind, values, order, is_id: id } = table.columns[place];
    const column = { name, kind, values: rows.map((row) => values[row]), ...(order && { order }), ...(id && { id }) };
    const { size } = new Blob([JSON.stringify(column)]);
    if (size > room && !chosen.includes(place)) continue;
    kept.set(place, column);
    room -= size;
  }
  const places = [...kept.keys()].sort((a, b) => a - b);
  const [x, y, label] = chosen.map((place) => places.indexOf(place));
  const columns = places.map((place) => /** @type {Column} */ (kept.get(place)));
  const index = new Map(rows.map((row, i) => [row, i]));
  const shown = {
    rows: placed.rows.map((row) => Number(index.get(row))),
    points: placed.points,
    classes: placed.classes,
  };
  const numbers = rows.map((row) => row + 1);
  const lost = others.filter((place) => !kept.has(place)).map((place) => table.columns[place].name);
  return {
    table: { columns, numbers, test, x, y, label: label ?? null, components: null, shown },
    notes: lost.length ? [leftOut(lost)] : [],
  };
}
