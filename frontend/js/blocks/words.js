/** The simple blocks: text, figures, buttons, and a number to type. */

import { date, daysOf } from "../lib/dates.js";
import { button, fill, h, set } from "../lib/dom.js";
import { act } from "../state/panels.js";
import { inTurn } from "./turns.js";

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

/** @param {AbortSignal} signal @returns {BlockView} */
export function buttons(signal) {
  const name = h("span");
  const group = h("div", { role: "group" });
  /** @type {{label: string, action: Action, current: boolean | null}[]} */
  let items = [];
  /** New settings are taken from the newest reply, if that still has these buttons. @param {number} i */
  const press = (i) => {
    const seen = items;
    inTurn(() => {
      if (!seen[i].action.params) act(seen[i].action);
      else if (!signal.aborted && items.length === seen.length) act(items[i].action);
    });
  };
  return {
    element: h("div", { class: "button-row" }, name, group),
    show(block) {
      items = block.items;
      set(fill(name, block.label), { hidden: !block.label });
      set(group, { class: items[0]?.current === null ? "offers" : "segments", "aria-label": block.label || null });
      // The buttons stay the same elements, or a reply that came between press and release would eat the click.
      if (group.children.length !== items.length) fill(group, ...items.map(() => button({})));
      for (const [i, element] of group.querySelectorAll("button").entries()) {
        fill(element, items[i].label);
        set(element, { "aria-pressed": items[i].current }).onclick = () => press(i);
      }
    },
  };
}

/** @returns {BlockView} */
export function field() {
  const name = h("span");
  const input = h("input", { step: "any" });
  /** @type {Action} */
  let action = {};
  input.onchange = () => {
    const $value = input.type === "number" ? input.valueAsNumber : daysOf(input.value);
    if (Number.isFinite($value)) inTurn(() => act(action, { $value }));
    else input.value = input.defaultValue;
  };
  return {
    element: h("label", { class: "button-row" }, name, input),
    show(block) {
      fill(name, block.label);
      action = block.action;
      input.type = block.time ? "text" : "number";
      input.value = input.defaultValue = block.time ? date(block.value) : String(Number(block.value.toPrecision(12)));
    },
  };
}
