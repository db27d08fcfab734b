/** One student's work on one step: what they answered, what the fit found, and the field for a mark. */

import { button, fill, h, set } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { readNumber } from "../../lib/typed.js";
import { expectedOf } from "../answers.js";
import { paragraphs, phrase, showFigures } from "../prose.js";
import { WRITTEN } from "./grade.js";
import { give, outcomeOf, waiveChange } from "./marks.js";

/** @import {Grade} from "./grade.js" */
/** @import {Sound} from "./pile.js" */
/** @typedef {{changed: () => unknown, next: () => unknown, openScene: () => unknown}} Actions */

/** @param {boolean} isRight */
const sign = (isRight) =>
  h(
    "span",
    { class: isRight ? "right" : "warning", role: "img", "aria-label": isRight ? "Right" : "Wrong" },
    isRight ? "✓" : "✗",
  );

/** @param {Grade} grade */
function answerPart({ step: { question }, entry, isRight, facts }) {
  if (!question) return [];
  const answer = entry?.answer.trim();
  const rightOnes = question.choices
    .filter(({ right }) => right)
    .flatMap(({ text }, i) => [i > 0 && " or ", ...phrase(text)]);
  const expected = question.kind === "number" ? [expectedOf(question, facts ?? {})?.words ?? "–"] : rightOnes;
  const isOffered = question.choices.some(({ text }) => text === entry?.answer);
  const said = answer ? (isOffered ? phrase(answer) : [answer]) : [h("em", {}, "No answer")];
  return [
    h("p", { class: "asked" }, ...phrase(question.text)),
    h("blockquote", {}, isRight !== null && sign(isRight), h("span", {}, ...said)),
    expected.length > 0 && h("p", { class: "help" }, "The answer is ", h("strong", {}, ...expected)),
    question.feedback && h("div", { class: "help" }, ...paragraphs(question.feedback)),
  ];
}

/** @param {Grade} grade */
function challengePart({ step: { challenge }, entry, verdict }) {
  if (!challenge) return [];
  const goals = challenge.goals.map(({ text }, i) =>
    h("li", {}, sign(Boolean(verdict?.met[i])), h("span", {}, ...phrase(text))),
  );
  return [h("ul", { "aria-label": "Goals" }, ...goals), !entry?.scene && h("p", { class: "help" }, "Not tried.")];
}

/** @param {Sound} paper @param {Grade} grade @param {Actions} actions */
function markField(paper, grade, { changed, next }) {
  const most = grade.step.marks;
  const { given, toDo } = outcomeOf(paper, grade);
  const input = h("input", { inputmode: "decimal", autocomplete: "off", placeholder: toDo ? "" : grade.marks });
  input.value = String(given ?? "");
  const fault = h("p", { class: "warning", role: "status" });
  input.addEventListener("input", () => {
    const reading = readNumber(input.value);
    const mark = reading.value !== undefined && !reading.isPercent ? reading.value : Number.NaN;
    const isSound = mark >= 0 && mark <= most;
    const isFaulty = !isSound && input.value.trim() !== "";
    fill(fault, isFaulty && `A mark is a number from 0 to ${most}.`);
    set(input, { "aria-invalid": isFaulty });
    // The 1 of a mistyped 12 must not stay behind as the mark.
    give(paper, grade, isSound ? mark : isFaulty ? given : null);
    changed();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!fault.textContent) next();
  };
  const label = h("label", {}, `Your mark, of ${most}`, input);
  return h("form", { onsubmit }, label, button({ type: "submit", class: "outlined" }, "Next to mark"), fault);
}

/** @param {Sound} paper @param {Grade} grade @param {number} number of the step @param {Actions & {again: () => unknown}} actions */
export function detailView(paper, grade, number, actions) {
  const { student, name } = paper.handIn;
  const { step, foul, facts, marks } = grade;
  const { toDo, isChanged } = outcomeOf(paper, grade);
  const waive = () => {
    waiveChange(paper, grade);
    actions.again();
  };
  const isPartlyMarked = step.question && step.challenge && grade.isRight === null;
  const element = h(
    "div",
    {},
    h("h3", {}, [student, name].filter(Boolean).join(" · ")),
    h("p", { class: "help" }, `${number}. ${step.title}`),
    ...answerPart(grade),
    ...challengePart(grade),
    foul && h("p", { class: "warning" }, `The scene does not count. ${foul}`),
    toDo && toDo !== WRITTEN && h("p", { class: "warning" }, toDo),
    isChanged && button({ class: "link", onclick: waive }, "Mark all such files against my copy"),
    isPartlyMarked && h("p", { class: "help" }, `The challenge earns ${count(marks, "mark")}. Include that in yours.`),
    markField(paper, grade, actions),
    button({ class: "link", onclick: actions.openScene }, "Open this student's scene"),
  );
  showFigures(element, facts ?? {});
  return element;
}
