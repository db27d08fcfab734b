/** One point a click. Keep the button down and the new point follows the hand. */

import { addPoints, movePoint } from "../state/drawing.js";

/** A hand that slips less than this many pixels meant a click. */
const SLIP = 5;

/** @type {import("./hand.js").Tool} */
export const point = {
  label: "Point",
  hint: "Click to add a point",
  key: "p",
  icon: "point",
  start({ place, pixel: [x, y] }) {
    const [added] = addPoints([place]);
    let dragging = false;
    return {
      move(hand) {
        dragging ||= Math.hypot(hand.pixel[0] - x, hand.pixel[1] - y) > SLIP;
        if (added && dragging) movePoint(added.id, hand.place);
      },
    };
  },
};
