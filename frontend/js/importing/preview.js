/** What the import dialog shows of a table: its first rows, and its points. */

import { h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { markerIcon } from "../plot/markers.js";
import { session } from "../state/store.js";
import { ROLES, thumbnailOf } from "./table.js";

/** @import {Draft, Placed} from "./table.js" */

const FIRST_ROWS = 5;
const FIRST_COLUMNS = 40;
const BADGES = { x: "x", y: "y", label: "class", test: "test" };

/** Numbers stand as they were read, unrounded, so that a misreading shows. @param {Draft} draft */
export function firstRows({ table, roles }) {
  const shown = table.columns
    .map((column, i) => ({ ...column, badges: ROLES.filter((role) => roles[role] === i).map((role) => BADGES[role]) }))
    .filter(({ badges }, i) => i < FIRST_COLUMNS || badges.length);
  const style = (/** @type {typeof shown[0]} */ { kind, badges }) => `${kind} ${badges.length ? "used" : ""}`;
  const heads = shown.map((column) =>
    h("th", { scope: "col", class: style(column) }, ...column.badges.map((word) => h("b", {}, word)), column.name),
  );
  const rows = Array.from({ length: Math.min(table.rows, FIRST_ROWS) }, (_, row) =>
    h("tr", {}, ...shown.map((column) => h("td", { class: style(column) }, String(column.values[row] ?? "–")))),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
}

/** @param {Draft} draft */
export const sizeInWords = ({ table }) => `${count(table.rows, "row")}, ${count(table.columns.length, "column")}`;

/** An axis's name between its two ends. @param {Placed} placed @param {"x" | "y"} axis */
function axisLine({ points, axes }, axis) {
  const values = points.map((point) => point[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)].map((end) => axes[axis].ticks?.[end] ?? number(end));
  const words = [h("span", {}, low), h("strong", {}, axes[axis].name), h("span", {}, high)];
  return h("div", { class: `axis-${axis}` }, ...words);
}

/** @param {Placed} placed @param {{width: number, height: number}} size */
export function picture(placed, size) {
  const { points, classes, axes } = placed;
  const canvas = thumbnailOf(placed, size);
  canvas.ariaHidden = null;
  canvas.role = "img";
  canvas.ariaLabel = `${count(points.length, "point")}: ${axes.y.name} against ${axes.x.name}`;
  const keys = classes.map((name, i) => h("span", {}, markerIcon(i, session.theme.classes[i]), name));
  return { canvas, around: [axisLine(placed, "y"), axisLine(placed, "x"), h("div", { class: "classes" }, ...keys)] };
}
