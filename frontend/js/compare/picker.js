/** A labelled list to choose from, whose choices follow the scene. */

import { fill, h, uniqueId } from "../lib/dom.js";
import { nameOf } from "../state/panels.js";

/** @typedef {{value: string | number, label: string}} Choice */

/** @param {import("../state/types.js").Panel} panel @returns {Choice} */
export const panelChoice = (panel) => ({ value: panel.id, label: nameOf(panel) });

/** @param {string} label @param {(value: string) => void} change */
export function picker(label, change) {
  const select = h("select", { id: uniqueId(), onchange: (event) => change(event.target.value) });
  const element = h("div", { class: "picker" }, h("label", { for: select.id }, label), select);
  let listed = "";
  /** @param {Choice[]} choices @param {Choice["value"] | undefined} chosen */
  const show = (choices, chosen) => {
    // Replacing the options would close the list under the person's hand.
    if (listed !== JSON.stringify(choices))
      fill(select, ...choices.map((c) => h("option", { value: c.value }, c.label)));
    listed = JSON.stringify(choices);
    select.value = String(chosen);
    element.hidden = choices.length === 0;
  };
  return { element, show };
}
