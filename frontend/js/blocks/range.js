/** What every slider of the page does. */

import { clamp } from "../lib/format.js";
import { beginGesture, cancelGesture, endGesture } from "../state/store.js";

/** One drag is one undo step. @param {HTMLInputElement} input */
export function dragsAsGesture(input) {
  input.addEventListener("pointerdown", () => {
    const over = new AbortController();
    const end = (/** @type {Event} */ { type }) => {
      over.abort();
      // A slider jumps to the finger as it lands. If that turns out to be a swipe of the page, the slider goes back.
      if (type === "pointercancel") cancelGesture();
      else endGesture();
    };
    beginGesture();
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: over.signal });
  });
  return input;
}

/** Colour the track up to the thumb. @param {HTMLInputElement} input @param {number} value */
export function setRange(input, value) {
  if (input.valueAsNumber !== value) input.valueAsNumber = value;
  const share = (value - Number(input.min)) / (Number(input.max) - Number(input.min) || 1);
  input.style.setProperty("--filled", `${100 * clamp(share, 0, 1)}%`);
}
