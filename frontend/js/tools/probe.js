/** Pin a place, and every panel says why it answers as it does there. */

import { show } from "../state/store.js";

/**
 * The place under the hand, with no digit finer than a pixel, so that it can be printed in full.
 * @param {import("./hand.js").Hand} hand
 * @returns {import("../state/types.js").Pair}
 */
function pinAt({ frame, place }) {
  /** @param {number} value @param {number[]} range @param {number} pixels */
  const snapped = (value, [low, high], pixels) => {
    const power = Math.floor(Math.log10((high - low) / pixels));
    return Number(`${Math.round(value / 10 ** power)}e${power}`);
  };
  return [snapped(place[0], frame.x, frame.width), snapped(place[1], frame.y, frame.height)];
}

/** @type {import("./hand.js").Tool} */
export const probe = {
  label: "Why?",
  hint: "Pin a place, and every model explains its answer there",
  key: "w",
  icon: "probe",
  start(first) {
    show({ probe: pinAt(first) });
    return { move: (hand) => show({ probe: pinAt(hand) }) };
  },
};
