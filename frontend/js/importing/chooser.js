/** Asking the person for a file. */

import { h } from "../lib/dom.js";

const input = h("input", { type: "file", hidden: true });

/** @param {string} accept the endings to offer first @param {(file: File) => unknown} take */
export function chooseFile(accept, take) {
  input.accept = accept;
  input.value = ""; // Or choosing the same file again would be no change.
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  // iOS tells of the choice only if the input is in the document, and outside a modal dialog all is inert.
  (document.querySelector("dialog:modal") ?? document.body).append(input);
  input.click();
}
