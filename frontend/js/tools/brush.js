/** A spray can: points land along the stroke, and keep coming while the hand rests. */

import { addPoints } from "../state/drawing.js";
import { session } from "../state/store.js";
import { drawNib, nibOf } from "./hand.js";

/** @import {Hand} from "./hand.js" */
/** @import {Pair} from "../state/types.js" */

const REST = 90;

/** A random place under the nib, as it passes `pixel`; none if that is off the plot. @param {Hand} hand @param {Pair} pixel */
function droplet(hand, [x, y]) {
  const angle = 2 * Math.PI * Math.random();
  const radius = nibOf(hand) * Math.sqrt(Math.random());
  const px = x + radius * Math.cos(angle);
  const py = y + radius * Math.sin(angle);
  const { frame } = hand;
  return px >= 0 && py >= 0 && px <= frame.width && py <= frame.height ? [frame.place([px, py])] : [];
}

/** @type {import("./hand.js").Tool} */
export const brush = {
  label: "Brush",
  hint: "Drag to spray points",
  key: "b",
  icon: "brush",
  drags: true,
  drawCursor: drawNib,
  start(first) {
    let last = first;
    addPoints([1, 2, 3].flatMap(() => droplet(first, first.pixel)));
    const timer = setInterval(() => session.gesturing && addPoints(droplet(last, last.pixel)), REST);
    return {
      move(hand) {
        const [x, y] = last.pixel;
        const [toX, toY] = hand.pixel;
        const n = Math.floor((2.5 * Math.hypot(toX - x, toY - y)) / nibOf(hand));
        if (n === 0) return;
        const shares = Array.from({ length: n }, (_, i) => (i + 1) / n);
        addPoints(shares.flatMap((share) => droplet(hand, [x + share * (toX - x), y + share * (toY - y)])));
        last = hand;
      },
      end: () => clearInterval(timer),
    };
  },
};
