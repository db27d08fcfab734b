/** A small still picture of points. */

import { h } from "../lib/dom.js";
import { Frame } from "../plot/frame.js";
import { CanvasPen } from "../plot/pen.js";
import { viewAround } from "../state/scene.js";
import { session } from "../state/store.js";

/** @typedef {{x: number, y: number, label: number, test?: boolean}} Dot */

/**
 * @param {Dot[]} dots
 * @param {{width: number, height: number, radius: number, plain?: boolean}} style `plain` if there are no classes
 */
export function scatter(dots, { width, height, radius, plain }) {
  const [canvas, { theme }] = [h("canvas"), session];
  const frame = new Frame(viewAround(/** @type {import("../state/types.js").Point[]} */ (dots)), false, width, height);
  const pen = new CanvasPen(canvas);
  const markers = [false, true].map((hollow) =>
    theme.classes.map((color, shape) => ({
      shape,
      color: plain ? theme.plain : color,
      paper: theme.paper,
      radius,
      hollow,
      alpha: 1,
    })),
  );
  pen.reset(frame);
  for (const { x, y, label, test } of dots) pen.marker(frame.px(x), frame.py(y), markers[test ? 1 : 0][label]);
  return canvas;
}
