/** A number to drag or to type, which goes into an action. */

import { button, fill, h, set, uniqueId } from "../lib/dom.js";
import { act } from "../state/panels.js";
import { scene } from "../state/store.js";
import { dragsAsGesture, setRange } from "./range.js";

/** @import {Block} from "../state/types.js" */

/** @returns {import("./index.js").BlockView} */
export function slider() {
  const range = dragsAsGesture(h("input", { type: "range", id: uniqueId() }));
  const name = h("label", { for: range.id });
  const box = h("input", { type: "number", step: "any" });
  const reset = button({ class: "link" }, "Reset");
  /** @type {Block} */
  let shown;
  /** @param {number} value */
  const showValue = (value) => {
    setRange(range, value);
    range.ariaValueText = box.value = box.defaultValue = String(value);
    reset.disabled = value === shown.start;
  };
  /** @param {number} $value */
  const move = ($value) => {
    showValue($value);
    act(shown.action, { $value });
  };
  range.oninput = () => move(range.valueAsNumber);
  reset.onclick = () => {
    range.focus();
    move(shown.start);
  };
  box.onchange = () => {
    if (Number.isFinite(box.valueAsNumber)) move(Math.min(Math.max(box.valueAsNumber, shown.low), shown.high));
    else box.value = box.defaultValue;
  };
  return {
    element: h("div", { class: "slider-row" }, name, range, box, reset),
    show(block, fit) {
      shown = block;
      fill(name, block.label);
      set(range, { min: block.low, max: block.high, step: block.step });
      set(box, { "aria-label": `${block.label}, exactly` });
      // A reply that the hand has since left behind must not pull the thumb back.
      if (fit.scene.look === scene.look || !box.defaultValue) showValue(block.value);
    },
  };
}
