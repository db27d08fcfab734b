/** A small picture without axes: points alone, or points on what a model made of them. */

import { h } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { viewAround } from "../state/scene.js";
import { session } from "../state/store.js";
import { Frame } from "./frame.js";
import { CanvasPen } from "./pen.js";
import { pointStylesOf } from "./point-styles.js";
import { stageFor } from "./stage.js";
import { drawStill } from "./still.js";

/** @import {Fit, Mark, Point, Task, View} from "../state/types.js" */
/** @typedef {{width: number, height: number}} Size */

const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** The area in pixels for each point, below which more points only make a blot. */
const ROOM_A_POINT = 24;
const BLOTS = ["rings", "centres", "arrow", "numbers", "label"];

/**
 * About `most` of the points, in their order, with each class in its share and none left out. Rows are picked by
 * the golden ratio, since every n-th row would line up with any pattern that repeats.
 * @template {{label: number}} P
 * @param {P[]} points
 * @param {number} most
 */
export function fairSample(points, most) {
  /** @type {number[]} */
  const seen = [];
  return points.filter(({ label }) => {
    seen[label] = (seen[label] ?? -1) + 1;
    return (seen[label] * GOLDEN) % 1 < most / points.length;
  });
}

/**
 * @param {{x: number, y: number, label: number, test?: boolean}[]} dots
 * @param {Size & {view?: View, equal?: boolean, task?: Task}} options only classification colours the dots by class
 */
export function pointsThumbnail(dots, { width, height, view, equal = false, task = "classification" }) {
  const points = dots.map(({ x, y, label, test = false }, id) => ({ id, x, y, label, test }));
  return paint(new Frame(view ?? viewAround(points), equal, width, height), points, task, [], null);
}

/**
 * A fit's picture under its training points.
 * @param {Fit} fit
 * @param {Size} size
 * @param {Mark[]} [marks] another picture of the same view, which leaves the points as they are unless it styles them
 */
export function fitThumbnail(fit, { width, height }, marks) {
  const { scene, reply } = fit;
  const frame = new Frame(scene.view, scene.source.equal, width, height);
  // A picture covers the view that it was made for and no more, so a thumbnail of another shape is cut down to it.
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const [low, high] = reply.boundary.view[axis];
    frame[axis] = [Math.max(frame[axis][0], low), Math.min(frame[axis][1], high)];
  }
  const training = scene.points.filter(({ test }) => !test);
  const shown = marks ?? reply.boundary.marks.filter(({ kind }) => !BLOTS.includes(kind));
  const pictured = { ...fit, reply: { ...reply, boundary: { ...reply.boundary, marks: shown } } };
  return paint(frame, training, reply.task, shown, pictured, !marks || Boolean(pointStylesOf(pictured)));
}

/** @param {Frame} frame @param {Point[]} all @param {Task} task @param {Mark[]} marks @param {Fit | null} fit */
function paint(frame, all, task, marks, fit, stylesPoints = false) {
  const canvas = h("canvas", { "aria-hidden": true });
  const pen = new CanvasPen(canvas);
  const area = frame.width * frame.height;
  const points = fairSample(all, area / ROOM_A_POINT);
  const style = { theme: session.theme, presenting: false };
  const stage = stageFor(pen, frame, fit?.scene ?? { classes: [], points }, fit?.reply, style);
  const radius = clamp(0.16 * Math.sqrt(area / points.length), 1.1, clamp(frame.height / 30, 1.5, 3));
  // The style sheet may show it larger than it was asked for.
  pen.reset(frame, 2 * devicePixelRatio);
  drawStill({ ...stage, radius, weight: 0.55 }, marks, points, task, stylesPoints ? fit : null);
  return canvas;
}
