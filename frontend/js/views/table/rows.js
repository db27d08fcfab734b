/** One row of the grid. */

import { date } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { clamp } from "../../lib/format.js";
import { markerIcon } from "../../plot/markers.js";
import { scene, session } from "../../state/store.js";

/** @import {Cell, Column, Point, Table} from "../../state/types.js" */

/**
 * @typedef {object} InSight
 * @property {number[]} places all the columns on show
 * @property {number} from the first of them that is in sight
 * @property {number} to the first that is not
 * @property {number} gap the width in pixels of those before
 */

const MINUTE = 1 / 1440;
const DIGITS = 6;
const MEASURED_ROWS = 200;

/** A drawn point's many digits are cut short here, and whole in the text box. @param {Column} column @param {Cell} cell */
function brief({ kind }, cell) {
  if (typeof cell !== "number") return cell;
  if (kind === "time") return date(cell, MINUTE);
  const short =
    String(cell).length <= 11
      ? cell
      : Math.abs(cell) < 10 ** DIGITS
        ? Number(cell.toPrecision(DIGITS))
        : Math.round(cell);
  return String(short).replace("-", "−");
}

/** @type {WeakMap<Column["values"], number>} */
const longest = new WeakMap();

/** A width for a column that holds the first of its cells, and its name in two lines. @param {Column} column */
export function widthFor(column) {
  const { name, values, log } = column;
  const lengths = () => values.slice(0, MEASURED_ROWS).map((cell) => brief(column, cell)?.length ?? 0);
  if (!longest.has(values)) longest.set(values, Math.max(0, ...lengths()));
  const words = name.split(/\s/).map((word) => word.length);
  const head = Math.max(...words, (name.length + (log ? 8 : 0)) / 2 + 2);
  return `${Math.ceil(clamp(Math.max(0.6 * Number(longest.get(values)) + 1.2, 0.66 * head + 2), 7, 13))}rem`;
}

/** Why the models do not get a value, if they do not. @param {Column} column @param {Cell} cell */
function whyUnused({ code, log }, cell) {
  if (cell === code) return "Stands for missing";
  return log && typeof cell === "number" && cell <= 0 ? "Has no logarithm" : null;
}

/** @param {Point} point */
function markerOf({ label, test }) {
  const { theme } = session;
  return scene.wall === "classification"
    ? markerIcon(label, theme.classes[label], test)
    : markerIcon(0, theme.plain, test);
}

/**
 * @param {Table} table
 * @param {number} row may be past the last
 * @param {InSight} inSight
 * @param {Point | undefined} point none if the row is not on the wall
 * @param {(place: number) => string | undefined} typedAt what is on its way into a cell
 */
export function bodyRow(table, row, { places, from, to, gap }, point, typedAt) {
  const number = table.numbers[row];
  const cells = places.slice(from, to).map((place, i) => {
    const column = table.columns[place];
    const cell = column.values[row] ?? null;
    const unused = whyUnused(column, cell);
    const text = typedAt(place) ?? brief(column, cell);
    const title = unused ?? (text && text.length > 12 ? text : null);
    const element = h(
      "td",
      { class: unused ? `${column.kind} unused` : column.kind, title, "aria-colindex": from + i + 2 },
      text,
    );
    element.style.width = widthFor(column);
    return element;
  });
  if (cells.length) cells[0].style.marginLeft = `${gap}px`;
  const state = number === undefined ? "New row" : !point ? "Not on the wall" : point.test ? "Held out" : null;
  const head = h(
    "th",
    { scope: "row", title: state },
    h(
      "div",
      {},
      point && markerOf(point),
      h("span", {}, String(number ?? "+")),
      state && h("span", { class: "unseen" }, state),
    ),
  );
  return h("tr", { "data-row": row, "aria-rowindex": row + 2, class: !point && "absent" }, head, ...cells);
}
