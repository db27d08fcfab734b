/** A button that asks for a lesson's file. */

import { button, h } from "../lib/dom.js";

/** @param {string} label @param {(file: File) => unknown} take */
export function fileButton(label, take) {
  const input = h("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = ""; // Or choosing the same file again would be no change.
    if (file) take(file);
  });
  return button({ class: "outlined", onclick: () => input.click() }, label);
}
