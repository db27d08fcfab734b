/** Marks that explain: a spotlight, a label, an arrow, a curve along an edge. */

import { clamp } from "../lib/format.js";

/** @import {Layer} from "./index.js" */
/** @import {Stage} from "../plot/stage.js" */

/**
 * Write with a halo or else on a patch of paper, moved as far as it takes for the plot's edges not to cut it. Text for a place that is
 * well out of view is left out.
 * @param {Stage} stage
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {import("../plot/pen.js").Type} type
 */
export function write({ pen, frame, theme, widthOf }, x, y, text, { align = "center", ...type }) {
  const half = widthOf(text, type.size) / 2 + 0.25 * type.size;
  const rise = 0.7 * type.size;
  const reach = 2 * type.size;
  if (x < -reach || x > frame.width + reach || y < -reach || y > frame.height + reach) return;
  const middle = clamp(x + { left: half, center: 0, right: -half }[align], half, frame.width - half);
  const level = clamp(y, rise, frame.height - rise);
  if (!type.halo)
    pen.rect(middle - half, level - rise, middle + half, level + rise, { color: theme.paper, alpha: 0.88 });
  pen.text(middle, level, text, type);
}

/** Veil everything outside a rectangle. @param {Stage} stage @param {number[]} corners low x, low y, high x, high y, in pixels */
export function veilAround({ pen, frame, theme }, [left, bottom, right, top]) {
  const veil = { color: theme.paper, alpha: 0.6 };
  pen.rect(0, 0, frame.width, top, veil);
  pen.rect(0, bottom, frame.width, frame.height, veil);
  pen.rect(0, top, left, bottom, veil);
  pen.rect(right, top, frame.width, bottom, veil);
}

/** @type {Layer} */
export const spotlight = (stage, mark) => veilAround(stage, stage.pixels(mark.corners));

/** @type {Layer} */
export function label(stage, mark) {
  const [x, y] = stage.pixels(mark.at);
  write(stage, x, y, mark.text, { color: stage.theme.ink, size: 11 * stage.weight });
}

/** From the first place of its path to the second, and named beyond its head. @type {Layer} */
export function arrow(stage, mark) {
  const { pen, pixels, theme, weight } = stage;
  const [tailX, tailY, x, y] = pixels(mark.path);
  const length = Math.hypot(x - tailX, y - tailY);
  if (!length) return;
  /** A place measured from the head. @param {number} along @param {number} across */
  const from = (along, across) => [
    x + (weight * (along * (x - tailX) - across * (y - tailY))) / length,
    y + (weight * (along * (y - tailY) + across * (x - tailX))) / length,
  ];
  pen.stroke([tailX, tailY, ...from(-6, 0)], { color: theme.ink, width: 2 * weight });
  pen.fill([x, y, ...from(-10, 4.5), ...from(-10, -4.5)], { color: theme.ink });
  const [textX, textY] = from(9, 0);
  write(stage, textX, textY, mark.text, { color: theme.ink, size: 14 * weight, halo: theme.paper });
}

/** Where a point's number may stand, best first: right or left, and above or below. */
const CORNERS = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** A short text beside each of several points, clear of the size that `scale` gives them, and away from close neighbours. @type {Layer} */
export function numbers(stage, mark) {
  const { pixels, theme, weight, radius, widthOf } = stage;
  const at = pixels(mark.at);
  const type = { color: theme.ink, size: 11 * weight, halo: theme.paper };
  /** The points, and then the texts written so far. @type {number[][]} */
  const taken = mark.text.map((/** @type {string} */ _, /** @type {number} */ i) => at.slice(2 * i, 2 * i + 2));
  for (const [i, text] of mark.text.entries()) {
    const clear = 1.1 * radius * (mark.scale?.[i] ?? 1) + 3 * weight;
    const aside = clear + widthOf(text, type.size) / 2;
    const spots = CORNERS.map(([right, down]) => [taken[i][0] + right * aside, taken[i][1] + down * clear]);
    const others = taken.filter((_, k) => k !== i);
    const room = spots.map(([x, y]) => Math.min(2 * type.size, ...others.map(([u, v]) => Math.hypot(x - u, y - v))));
    const [x, y] = spots[room.indexOf(Math.max(...room))];
    taken.push([x, y]);
    write(stage, x, y, text, type);
  }
}

/** A curve over x stands on the bottom edge, and one over y on the left. @type {Layer} */
export function edge(stage, mark) {
  const { pen, pixels, frame, theme, weight } = stage;
  const overX = mark.axis === "x";
  const tallest = 0.16 * Math.min(frame.width, frame.height);
  const along = pixels(mark.at.flatMap((/** @type {number} */ at) => [at, at])).filter(
    (_, i) => i % 2 === Number(!overX),
  );
  /** @param {number} at @param {number} height in pixels */
  const standing = (at, height) => (overX ? [at, frame.height - height] : [height, at]);
  const curve = along.flatMap((at, i) => standing(at, mark.height[i] * tallest));
  const color = mark.color === undefined ? theme.curves[0] : stage.color(mark.color);
  pen.fill([...standing(along[0], 0), ...curve, ...standing(along[along.length - 1], 0)], { color, alpha: 0.22 });
  pen.stroke(curve, { color, width: 1.3 * weight });
  if (mark.dot !== undefined) {
    const dot = { shape: 0, color, paper: theme.paper, radius: 3.5 * weight, hollow: false, alpha: 1 };
    pen.marker(curve[2 * mark.dot], curve[2 * mark.dot + 1], dot);
  }
  if (!mark.text) return;

  const peak = mark.height.indexOf(Math.max(...mark.height));
  const [x, y] = standing(along[peak], mark.height[peak] * tallest + (overX ? 9 : 5) * weight);
  write(stage, x + (overX ? 5 : 0), y - (overX ? 0 : 9), `gain ${mark.text}`, {
    color,
    size: 10.5 * weight,
    align: "left",
    halo: theme.paper,
  });
}
