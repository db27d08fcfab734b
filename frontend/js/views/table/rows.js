/** One row of the grid. */

import { date } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { markerIcon } from "../../plot/markers.js";
import { scene, session } from "../../state/store.js";

/** @import {Cell, Column, Point, Table} from "../../state/types.js" */

const MINUTE = 1 / 1440;
const DIGITS = 6;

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
 * @param {number[]} places the columns on show
 * @param {Point | undefined} point none if the row is not on the wall
 * @param {(place: number) => string | undefined} typedAt what is on its way into a cell
 */
export function bodyRow(table, row, places, point, typedAt) {
  const number = table.numbers[row];
  const cells = places.map((place) => {
    const column = table.columns[place];
    const cell = column.values[row] ?? null;
    const unused = whyUnused(column, cell);
    const text = typedAt(place) ?? brief(column, cell);
    const title = unused ?? (text && text.length > 12 ? text : null);
    return h("td", { class: unused ? `${column.kind} unused` : column.kind, title }, text);
  });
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
