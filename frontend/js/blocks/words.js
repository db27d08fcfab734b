/** The simple blocks: text, figures, buttons, and a number to type. */

import { button, fill, h, set } from "../lib/dom.js";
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
      fill(element, block.text);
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
  const name = h("span");
  const group = h("div", { role: "group" });
  return {
    element: h("div", { class: "button-row" }, name, group),
    show(block) {
      /** @type {{label: string, action: Action, current: boolean | null}[]} */
      const items = block.items;
      set(fill(name, block.label), { hidden: !block.label });
      set(group, { class: items[0]?.current === null ? "offers" : "segments", "aria-label": block.label || null });
      // The buttons stay the same elements, or a reply that came between press and release would eat the click.
      if (group.children.length !== items.length) fill(group, ...items.map(() => button({})));
      for (const [i, element] of group.querySelectorAll("button").entries()) {
        fill(element, items[i].label);
        set(element, { "aria-pressed": items[i].current }).onclick = () => act(items[i].action);
      }
    },
  };
}

/** @returns {BlockView} */
export function field() {
  const name = h("span");
  const input = h("input", { type: "number", step: "any" });
  return {
    element: h("label", { class: "button-row" }, name, input),
    show(block) {
      fill(name, block.label);
      input.value = String(Number(block.value.toPrecision(12)));
      input.onchange = () => Number.isFinite(input.valueAsNumber) && act(block.action, { $value: input.valueAsNumber });
    },
  };
}
