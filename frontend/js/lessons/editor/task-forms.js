/** The optional parts of a step's form: a question, and a challenge. */

import { button, fill, h, uniqueId } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { holds } from "../conditions.js";
import { LIMITS } from "../format.js";
import { labelled, line, select, tick } from "./fields.js";

/** @import {Challenge, Condition, Facts, Question} from "../types.js" */
/** @import {DraftStep} from "./draft.js" */
/** @import {Figure} from "./figures.js" */

const COMPARISONS = { ">=": "at least", "<=": "at most", ">": "above", "<": "below", "=": "exactly", "!=": "not" };

/** A part that a tick switches on. What was typed survives switching it off and on. @param {string} label @param {DraftStep} step @param {string} key @param {any} blank @param {(part: any) => HTMLElement} form */
function optionalPart(label, step, key, blank, form) {
  const part = step[key] ?? step.switchedOff?.[key] ?? blank;
  const body = form(part);
  body.hidden = !step[key];
  const toggle = tick(label, Boolean(step[key]), (on) => {
    step[key] = on ? part : null;
    step.switchedOff = { ...step.switchedOff, [key]: on ? undefined : part };
    body.hidden = !on;
  });
  return h("div", { class: "optional" }, toggle, body);
}

const newChoice = (right = false) => ({ text: "", feedback: "", right });

/** @param {Question} question */
function questionForm(question) {
  const { choices } = question;
  const name = uniqueId();
  const rows = h("div", { class: "form" });
  /** @param {Question["choices"][number]} choice @param {number} i */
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
  return h("div", { class: "form" }, labelled("Question", line(question, "text")), rows, add);
}

/** @param {Condition} condition @param {Figure[]} figures */
function conditionRow(condition, figures) {
  const [left, comparison, right] = condition.map(String);
  // A file may name a figure that the list does not offer.
  const offered = figures.some(({ value }) => value === left) ? figures : [{ value: left, label: left }, ...figures];
  const comparisons = Object.entries(COMPARISONS).map(([value, label]) => ({ value, label }));
  /** @param {number} place */
  const put = (place) => (/** @type {any} */ value) => condition.splice(place, 1, value);
  const target = h("input", { value: right, oninput: (event) => put(2)(targetIn(event.target.value)) });
  return h(
    "div",
    { class: "row" },
    labelled("Figure", select(offered, left, put(0))),
    labelled("Must be", select(comparisons, comparison, put(1))),
    labelled("Target (3, 90%)", target),
  );
}

/** A number if it reads as one, or else the text, which may be a reference. @param {string} typed */
function targetIn(typed) {
  const text = typed.trim().replace("−", "-").replace(/\s*%$/, "e-2");
  return text && Number.isFinite(Number(text)) ? Number(text) : typed;
}

/** @param {Challenge} challenge @param {DraftStep} step @param {Figure[]} figures @param {Facts} facts at the step's start */
function challengeForm(challenge, step, figures, facts) {
  const warning = h("p", { class: "warning", role: "status" });
  const goals = challenge.goals.flatMap((goal) => [
    labelled("Goal, in words", line(goal, "text")),
    ...goal.when.map((condition) => conditionRow(condition, figures)),
  ]);
  const check = () => {
    const conditions = challenge.goals.flatMap(({ when }) => when);
    const means = step.controls.length + step.tools.length + challenge.free.length;
    const wordy = conditions.some(
      ([, sign, right]) => /[<>]/.test(sign) && typeof right === "string" && right[0] !== "{",
    );
    const faults = [
      wordy && "The target should be a number.",
      conditions.every((condition) => holds(condition, { start: facts, ...facts })) &&
        "The scene meets this goal already.",
      means === 0 && "Offer a control or a tool, or students can change nothing.",
    ];
    fill(warning, faults.filter(Boolean).join(" "));
  };
  check();
  const words = [labelled("Hint", line(challenge, "hint")), labelled("Once it is solved", line(challenge, "done"))];
  return { check, element: h("div", { class: "form" }, ...goals, warning, ...words) };
}

/** @param {DraftStep} step @param {Figure[]} figures @param {Facts} facts */
export function taskForms(step, figures, facts) {
  const question = { text: "", choices: [newChoice(true), newChoice()] };
  const goals = [{ text: "", when: [[figures[0].value, ">=", 1, 0]] }];
  const challenge = step.challenge ?? step.switchedOff?.challenge ?? { goals, free: [], hint: "", done: "" };
  const { check, element } = challengeForm(challenge, step, figures, facts);
  const parts = [
    optionalPart("Ask a question", step, "question", question, questionForm),
    optionalPart("Set a challenge", step, "challenge", challenge, () => element),
  ];
  return { parts, check };
}
