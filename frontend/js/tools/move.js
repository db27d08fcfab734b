/** Drag a point, or drag empty space to pan. */

import { movePoint } from "../state/drawing.js";
import { pan } from "../state/viewport.js";
import { nearestPoint } from "./hand.js";

/** @import {Hand, Stroke, Tool} from "./hand.js" */

/** @param {Hand} first @returns {Stroke} */
export function panning(first) {
  let last = first.pixel;
  return {
    move({ frame, pixel }) {
      pan(frame.place(last), frame.place(pixel));
      last = pixel;
    },
  };
}

/** @type {Tool} */
export const move = {
  label: "Move",
  hint: "Drag a point, or drag empty space to pan",
  key: "m",
  icon: "move",
  drags: true,
  start(hand) {
    const held = nearestPoint(hand);
    return held ? { move: ({ place }) => movePoint(held.id, place) } : panning(hand);
  },
  drawCursor({ pen, frame, theme, radius }, hand) {
    const near = nearestPoint(hand);
    if (near) pen.circle(frame.px(near.x), frame.py(near.y), radius + 4, { color: theme.ink, width: 1.5 });
  },
};
