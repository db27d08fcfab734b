/** What a step asks of the student: a prediction. */

import { button, fill, h, set, uniqueId } from "../lib/dom.js";
import { phrase } from "./prose.js";
import { answer } from "./run.js";

/** @import {Facts, Question} from "./types.js" */

/** @param {Question} question */
export function questionView({ text, choices }) {
  const id = uniqueId();
  const buttons = choices.map((choice, i) =>
    button({ class: "choice", onclick: () => answer(i) }, h("span", {}, ...phrase(choice.text))),
  );
  const feedback = h("div", { class: "feedback", role: "status" });
  /** @type {number | null} */
  let shown = null;
  return {
    element: h(
      "div",
      { class: "question" },
      h("p", { class: "asked", id }, ...phrase(text)),
      h("div", { class: "choices", role: "group", "aria-labelledby": id }, ...buttons),
      feedback,
    ),
    /** @param {number | string | null} chosen @param {Facts | null} _facts */
    update(chosen, _facts) {
      if (typeof chosen !== "number" || chosen === shown) return;
      shown = chosen;
      const { right, feedback: why } = choices[chosen];
      for (const [i, element] of buttons.entries()) set(element, { "aria-current": i === chosen });
      buttons[chosen].dataset.outcome = feedback.dataset.outcome = right ? "right" : "wrong";
      fill(feedback, h("p", {}, h("strong", {}, right ? "Right. " : "Not quite. "), ...phrase(why)));
      feedback.scrollIntoView({ block: "nearest" });
    },
  };
}
