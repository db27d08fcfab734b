/** A modal dialog that removes itself when it closes. */

import { h, uniqueId } from "./dom.js";
import { iconButton } from "./icons.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 */
export function showDialog(title, ...content) {
  const id = uniqueId();
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h("dialog", { "aria-labelledby": id }, h("header", {}, h("h2", { id }, title), close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
