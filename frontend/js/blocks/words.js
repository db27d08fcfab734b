/** The simple blocks: text, figures, buttons, and a number to type. */

import { button, fill, h, refill } from "../lib/dom.js";
import { act } from "../state/panels.js";

/** @import {BlockView} from "./index.js" */
/** @import {Action} from "../state/types.js" */

/** @returns {BlockView} */
export function text() {
  const element = h("p");
  return {
    element,
    show(block) {
      element.className = block.lead ? "lead" : "aside";
      element.textContent = block.text;
    },
  };
}

/** @returns {BlockView} */
export function facts() {
  const element = h("dl", { class: "facts" });
  /** @param {{label: string, value: string}} fact */
  const tile = ({ label, value }) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return { element, show: (block) => fill(element, ...block.items.map(tile)) };
}

/** @returns {BlockView} */
export function buttons() {
  const element = h("div", { class: "button-row" });
  return {
    element,
    show(block) {
      /** @type {{label: string, action: Action, current: boolean | null}[]} */
      const items = block.items;
      const group = h(
        "div",
        { class: items[0]?.current === null ? "offers" : "segments", role: "group", "aria-label": block.label || null },
        ...items.map(({ label, action, current }) =>
          button({ "aria-pressed": current, onclick: () => act(action) }, label),
        ),
      );
      refill(element, block.label && h("span", {}, block.label), group);
    },
  };
}

/** @returns {BlockView} */
export function field() {
  const [name, input] = [h("span"), h("input", { type: "number", step: "any" })];
  return {
    element: h("label", { class: "button-row" }, name, input),
    show(block) {
      name.textContent = block.label;
      input.value = String(Number(block.value.toPrecision(12)));
      input.onchange = () => Number.isFinite(input.valueAsNumber) && act(block.action, { $value: input.valueAsNumber });
    },
  };
}
