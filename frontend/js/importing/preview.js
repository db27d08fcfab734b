/** What the import dialog shows of a table: its size, and its points. */

import { onAxis } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { markerIcon } from "../plot/markers.js";
import { session } from "../state/store.js";
import { thumbnailOf } from "./table.js";

/** @import {Draft, Placed} from "./table.js" */

/** @param {Draft} draft */
export const sizeInWords = ({ table }) => `${count(table.rows, "row")}, ${count(table.columns.length, "column")}`;

/** An axis's name between its two ends. @param {Placed} placed @param {"x" | "y"} axis */
function axisLine({ points, axes }, axis) {
  const values = points.map((point) => point[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)].map(
    (end) => axes[axis].ticks?.[end] ?? onAxis(axes[axis], end),
  );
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
