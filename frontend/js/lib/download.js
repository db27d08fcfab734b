/** Handing a file to the person. */

import { h } from "./dom.js";

/** @param {string} title anyone's text @param {string} ending such as ".csv" @param {Blob} content */
export function download(title, ending, content) {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) || "boundary-lab";
  const href = URL.createObjectURL(content);
  h("a", { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
