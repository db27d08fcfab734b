/** The form for a step's question: a choice, a number or a written answer. */

import { button, fill, h, uniqueId } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { pathIn } from "../answers.js";
import { isShare } from "../displayed.js";
import { LIMITS } from "../format.js";
import { labelled, line, numeric, readAgain, select } from "./fields.js";
import { including } from "./figures.js";
import { runsToOne } from "./soundness.js";

/** @import {Facts} from "../types.js" */
/** @import {Figure} from "./figures.js" */
/** @typedef {Record<string, any>} DraftQuestion */

const KINDS = [
  { value: "choice", label: "A choice" },
  { value: "number", label: "A number" },
  { value: "text", label: "Written text" },
];
const MOMENTS = [
  { value: "start.", label: "The scene as you set it" },
  { value: "", label: "The scene as the student leaves it" },
];

const newChoice = (right = false) => ({ text: "", feedback: "", right });

export const newQuestion = () => ({ kind: "choice", text: "", choices: [newChoice(true), newChoice()] });

/** @param {DraftQuestion} question */
function choicesForm({ choices }) {
  while (choices.length < 2) choices.push(newChoice(choices.length === 0));
  const name = uniqueId();
  const rows = h("div", { class: "form" });
  /** @param {ReturnType<typeof newChoice>} choice @param {number} i */
  const row = (choice, i) => {
    const markRight = () => {
      for (const other of choices) other.right = other === choice;
    };
    const remove = iconButton("close", `Delete choice ${i + 1}`, () => {
      choices.splice(i, 1);
      choices[0].right ||= choice.right;
      showRows();
      add.focus();
    });
    remove.disabled = choices.length <= 2;
    const radio = { type: "radio", name, checked: choice.right, "aria-label": `Choice ${i + 1} is right` };
    return h(
      "div",
      { class: "row" },
      h("label", { class: "option" }, h("input", { ...radio, onchange: markRight }), "Right"),
      labelled(`Choice ${i + 1}`, line(choice, "text")),
      labelled(`Feedback ${i + 1}`, line(choice, "feedback")),
      remove,
    );
  };
  const showRows = () => {
    fill(rows, ...choices.map(row));
    add.hidden = choices.length >= LIMITS.choices;
  };
  const addChoice = () => {
    choices.push(newChoice());
    showRows();
    rows.lastElementChild?.querySelector("input")?.focus();
  };
  const add = button({ class: "link", onclick: addChoice }, icon("plus"), "Add a choice");
  showRows();
  return [rows, add];
}

/** @param {DraftQuestion} question @param {Figure[]} figures @param {Facts} facts */
function numberForm(question, figures, facts) {
  question.answer ??= figures[0].value.replace("{", "{start.");
  question.tolerance ??= 0;
  const path = pathIn(question.answer);
  let moment = !path || path.startsWith("start.") ? "start." : "";
  let figure = path ? `{${path.slice(moment.length)}}` : "";
  const own = { answer: path ? "" : question.answer };
  const put = () => {
    question.answer = figure ? figure.replace("{", `{${moment}`) : own.answer;
    fixed.hidden = Boolean(figure);
    when.hidden = !figure;
    readAgain(tolerance);
  };
  const chooseFigure = (/** @type {string} */ value) => {
    figure = value;
    put();
  };
  const chooseMoment = (/** @type {string} */ value) => {
    moment = value;
    put();
  };
  const fixed = labelled("The number", numeric(own, "answer"));
  fixed.addEventListener("input", put);
  const when = labelled("Read from", select(MOMENTS, moment, chooseMoment));
  const answers = including([...figures, { value: "", label: "A fixed number" }], figure);
  const takesPercent = () => (figure ? runsToOne(figure, facts) : Math.abs(own.answer) <= 1);
  const tolerance = numeric(question, "tolerance", isShare(facts, pathIn(figure) ?? ""), 0, takesPercent);
  put();
  return [
    labelled("Right answer", select(answers, figure, chooseFigure)),
    h("div", { class: "row even" }, when, fixed, labelled("Tolerance (0.5, 2%)", tolerance)),
    labelled("Explanation", line(question, "feedback")),
  ];
}

/** @param {DraftQuestion} question @param {Figure[]} figures @param {Facts} facts */
export function questionForm(question, figures, facts) {
  const body = h("div", { class: "form" });
  /** @param {string} kind */
  const show = (kind) => {
    if (kind === "number") fill(body, ...numberForm(question, figures, facts));
    else if (kind === "text") fill(body, labelled("A model answer", line(question, "feedback")));
    else fill(body, ...choicesForm(question));
  };
  const choose = (/** @type {string} */ kind) => {
    question.kind = kind;
    show(kind);
  };
  question.choices ??= [];
  show(question.kind ?? "choice");
  const kinds = labelled("Answered with", select(KINDS, question.kind ?? "choice", choose));
  return h(
    "div",
    { class: "form" },
    h("div", { class: "row wide" }, labelled("Question", line(question, "text")), kinds),
    body,
  );
}
