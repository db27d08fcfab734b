/** The part of the plane that Compare's plots show. */

import { viewAround } from "../state/scene.js";
import { scene } from "../state/store.js";

/** @import {Pair, Point, View} from "../state/types.js" */

/** What the wall showed when it was covered. @type {View} */
let onWall = scene.view;
/** @type {{of: unknown[], view: View} | null} */
let latest = null;

/** @param {View} view */
export function rememberWallView(view) {
  onWall = view;
  latest = null;
}

/** @param {View} view @param {Point} point */
const holds = (view, { x, y }) => view.x[0] <= x && x <= view.x[1] && view.y[0] <= y && y <= view.y[1];

/** The scene's view, and the points beyond it that the wall had room for. Plots of another shape would lose those. */
function widened() {
  const beyond = scene.points.filter((point) => holds(onWall, point) && !holds(scene.view, point));
  if (beyond.length === 0) return scene.view;
  const around = viewAround(beyond);
  /** @param {"x" | "y"} axis @returns {Pair} */
  const range = (axis) => [
    Math.min(scene.view[axis][0], Math.max(around[axis][0], onWall[axis][0])),
    Math.max(scene.view[axis][1], Math.min(around[axis][1], onWall[axis][1])),
  ];
  return { x: range("x"), y: range("y") };
}

/** The same object for as long as it holds, so that it can be watched. */
export function comparedView() {
  if (latest?.of[0] !== scene.view || latest.of[1] !== scene.points) {
    latest = { of: [scene.view, scene.points], view: widened() };
  }
  return latest.view;
}
