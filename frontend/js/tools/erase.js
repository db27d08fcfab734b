/** Rub out every point that the nib passes over, however fast it moves. */

import { clamp } from "../lib/format.js";
import { erasePoints } from "../state/drawing.js";
import { drawNib, nibOf } from "./hand.js";

/** @import {Hand, Tool} from "./hand.js" */

/** @param {Hand} from @param {Hand} to */
function rub({ pixel: [x, y] }, to) {
  const dx = to.pixel[0] - x;
  const dy = to.pixel[1] - y;
  const nib = nibOf(to);
  erasePoints((point) => {
    const px = to.frame.px(point.x) - x;
    const py = to.frame.py(point.y) - y;
    const along = clamp((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(px - along * dx, py - along * dy) <= nib;
  });
}

/** @type {Tool} */
export const erase = {
  label: "Erase",
  hint: "Drag over points to remove them",
  key: "e",
  icon: "erase",
  drags: true,
  drawCursor: drawNib,
  start(first) {
    let last = first;
    rub(first, first);
    return {
      move(hand) {
        rub(last, hand);
        last = hand;
      },
    };
  },
};
