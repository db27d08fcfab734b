/** A labelled list to choose from, whose choices follow the scene. */

import { fill, h, uniqueId } from "../lib/dom.js";
import { markedName } from "./wording.js";

/** @typedef {{value: string | number, label: string}} Choice */

/** @param {import("../state/types.js").Panel} panel @returns {Choice} */
export const panelChoice = (panel) => ({ value: panel.id, label: markedName(panel) });

/** @param {string} label @param {(value: string) => void} change */
export function picker(label, change) {
  const select = h("select", { id: uniqueId(), onchange: (event) => change(event.target.value) });
  // Lies over the list's own words, which cannot take a second line and so would be cut off.
  const words = h("span", { "aria-hidden": true });
  const box = h("div", {}, select, words);
  const element = h("div", { class: "picker" }, h("label", { for: select.id }, label), box);
  /** @param {Choice[]} choices @param {Choice["value"] | undefined} chosen */
  const show = (choices, chosen) => {
    fill(select, ...choices.map((choice) => h("option", { value: choice.value }, choice.label)));
    select.value = String(chosen);
    fill(words, select.selectedOptions[0]?.label);
    element.hidden = choices.length === 0;
  };
  return { element, show };
}
