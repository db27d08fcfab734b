/** A button that removes something for good, and so asks once more. */

import { button } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";

/** @param {string} name of what it removes @param {() => unknown} remove */
export function removeButton(name, remove) {
  // A key that is held down does not answer its own question.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.preventDefault();
  const sure = button({ class: "sure", onclick: remove, onkeydown }, "Remove");
  const ask = iconButton("clear", `Remove ${name}`, () => {
    ask.replaceWith(sure);
    sure.focus();
  });
  return ask;
}
