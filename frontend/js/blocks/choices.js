/** Several short rows of buttons, which share a line where there is room. */

import { fill, h } from "../lib/dom.js";
import { buttons } from "./words.js";

/** @import {BlockView} from "./index.js" */

/** @param {AbortSignal} signal @returns {BlockView} */
export function choices(signal) {
  const element = h("div", { class: "button-rows" });
  /** @type {BlockView[]} */
  const views = [];
  return {
    element,
    show({ items }, fit) {
      while (views.length < items.length) views.push(buttons(signal));
      const used = views.slice(0, items.length);
      fill(element, ...used.map((view) => view.element));
      for (const [i, view] of used.entries()) view.show(items[i], fit);
    },
  };
}
