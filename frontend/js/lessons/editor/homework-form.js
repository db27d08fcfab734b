/** What a homework adds to the editor: the switch, the lecturer's own copy, and each step's marks and points. */

import * as storage from "../../keeping/storage.js";
import { h, set } from "../../lib/dom.js";
import { labelled, numeric, tick } from "./fields.js";

/** @import {Draft, DraftStep} from "./draft.js" */

const ABOUT = "Students get it without the answers. You mark with this draft, or with your copy.";

/** Its id survives switching it off and on, so that files which were handed in still belong to it. @param {Draft} draft @param {HTMLElement[]} actions @param {() => unknown} changed */
export function homeworkSwitch(draft, actions, changed) {
  const body = h(
    "div",
    { class: "form", hidden: !draft.homework },
    h("p", { class: "help" }, ABOUT),
    h("div", { class: "row" }, ...actions),
  );
  const toggle = tick("Homework, to hand in and mark", Boolean(draft.homework), (on) => {
    const homework = draft.homework ?? draft.switchedOff ?? { id: storage.newId() };
    draft.homework = on ? homework : undefined;
    draft.switchedOff = on ? undefined : homework;
    // Marking finds a step by its id, wherever it has been moved.
    for (const step of draft.steps) step.id ??= storage.newId();
    body.hidden = !on;
    changed();
  });
  return h("div", {}, toggle, body);
}

/** @param {DraftStep} step @param {boolean} isGenerated whether its points can differ by student */
export function personalChoice(step, isGenerated) {
  if (!isGenerated && !step.personal) {
    return h(
      "p",
      { class: "help" },
      "For other points by student, use a generated set, and leave its points as they come.",
    );
  }
  return tick("Each student gets other points, by their id", Boolean(step.personal), (on) => {
    step.personal = on;
  });
}

/** @param {DraftStep} step */
export function marksField(step) {
  const input = numeric(step, "marks", false, null, () => false);
  return set(labelled("Marks", set(input, { placeholder: 1 })), { class: "field marks" });
}
