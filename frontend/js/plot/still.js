/** A picture that stands still and has no axes: a thumbnail, or a figure of the Compare view. */

import { drawMarks } from "../layers/index.js";
import { markersFor } from "./point-styles.js";

/** @import {Fit, Mark, Point} from "../state/types.js" */
/** @import {Stage} from "./stage.js" */

/**
 * Marks, with points between those that go under them and those that go over.
 * @param {Stage} stage
 * @param {Mark[]} marks
 * @param {Point[]} points
 * @param {import("../state/types.js").Task} task
 * @param {Fit | null} fit that colours or styles the points
 */
export function drawStill(stage, marks, points, task, fit = null) {
  const { pen, frame } = stage;
  drawMarks(stage, marks, "under");
  for (const [i, marker] of markersFor(points, task, fit, stage).entries()) {
    pen.marker(frame.px(points[i].x), frame.py(points[i].y), marker);
  }
  drawMarks(stage, marks, "over");
}
