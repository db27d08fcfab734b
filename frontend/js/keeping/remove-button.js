/** A button that removes something for good, and so asks once more. */

import { button } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";

/** @param {string} name of what it removes @param {() => unknown} remove */
export function removeButton(name, remove) {
  // The second half of a double click, or a key that is held down, does not answer the question.
  const sure = button(
    {
      class: "sure",
      onclick: (event) => event.detail <= 1 && remove(),
      onkeydown: (event) => event.repeat && event.preventDefault(),
    },
    "Remove",
  );
  const ask = iconButton("clear", `Remove ${name}`, () => {
    ask.replaceWith(sure);
    sure.focus();
  });
  return ask;
}
