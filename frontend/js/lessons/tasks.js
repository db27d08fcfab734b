/** What a step asks of the student: a prediction, or a challenge. */

import { button, fill, h, set, uniqueId } from "../lib/dom.js";
import { paragraphs, phrase } from "./prose.js";
import { answer } from "./run.js";

/** @import {Verdict} from "./judge.js" */
/** @import {Challenge, Question} from "./types.js" */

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
    /** @param {number | null} chosen */
    update(chosen) {
      if (chosen === null || chosen === shown) return;
      shown = chosen;
      const { right, feedback: why } = choices[chosen];
      for (const [i, element] of buttons.entries()) set(element, { "aria-current": i === chosen });
      buttons[chosen].dataset.outcome = feedback.dataset.outcome = right ? "right" : "wrong";
      fill(feedback, h("p", {}, h("strong", {}, right ? "Right. " : "Not quite. "), ...phrase(why)));
      feedback.scrollIntoView({ block: "nearest" });
    },
  };
}

/** @param {Challenge} challenge @param {() => unknown} restart */
export function challengeView({ goals, hint, done }, restart) {
  const marks = goals.map(() => h("span", { class: "tick", role: "img", "aria-label": "Not yet" }));
  const items = goals.map(({ text }, i) => h("li", {}, marks[i], h("span", {}, ...phrase(text))));
  const outcome = h("div", { class: "feedback", role: "status" });
  const help = hint ? h("details", {}, h("summary", {}, "Hint"), ...paragraphs(hint)) : null;
  const element = h("div", { class: "challenge" }, h("ul", { "aria-label": "Goals" }, ...items), outcome, help);
  let said = "";
  return {
    element,
    /** @param {Verdict | null} verdict */
    update(verdict) {
      if (!verdict) return;
      const { met, foul, passed } = verdict;
      for (const [i, mark] of marks.entries())
        set(mark, { "data-met": met[i], "aria-label": met[i] ? "Met" : "Not yet" });
      const news = passed ? "passed" : (foul ?? "");
      if (news === said) return;
      said = news;
      outcome.dataset.outcome = passed ? "right" : "wrong";
      if (help) help.hidden = passed;
      fill(
        outcome,
        passed && h("p", {}, h("strong", {}, "Solved. "), ...phrase(done)),
        foul && h("p", {}, `${foul} `, button({ class: "link", onclick: restart }, "Start over")),
      );
    },
  };
}
