/** A step's question, to be answered with a choice, a number or written text. In homework it gets no verdict. */

import * as storage from "../keeping/storage.js";
import { button, fill, h, set, uniqueId } from "../lib/dom.js";
import { readNumber } from "../lib/typed.js";
import { expectedOf, isRightNumber } from "./answers.js";
import { LIMITS } from "./format.js";
import { workKey } from "./memory.js";
import { phrase } from "./prose.js";
import { answer, run } from "./run.js";

/** @import {Facts, Question} from "./types.js" */
/** @typedef {{element: HTMLElement, update: (given: number | string | null, facts: Facts | null) => void}} Part */

/** A link inside a button could not be followed. @param {string} text */
const label = (text) =>
  h("span", {}, ...phrase(text).flatMap((part) => (part instanceof HTMLAnchorElement ? [...part.childNodes] : part)));

/** Show what is kept under `key`, now and whenever another tab changes it. @param {string} key @param {(text: string) => void} show */
function follow(key, show) {
  const isOnShow = () => run?.arrival === arrival;
  const arrival = run?.arrival;
  const watching = new AbortController();
  show(storage.read(key) ?? "");
  storage.whenOtherTabChanges((changed) => {
    if (!isOnShow()) watching.abort();
    else if (changed === key) show(storage.read(key) ?? "");
  }, watching.signal);
}

/** @param {HTMLElement} feedback @param {boolean} isRight @param {(Node | string)[]} why */
function showVerdict(feedback, isRight, why) {
  feedback.dataset.outcome = isRight ? "right" : "wrong";
  fill(feedback, h("p", {}, h("strong", {}, isRight ? "Right. " : "Not quite. "), ...why));
}

/** @param {Question} question @param {string} id of its text @param {HTMLElement} feedback @returns {Part} */
function judgedChoices({ choices }, id, feedback) {
  const buttons = choices.map(({ text }, i) => button({ class: "choice", onclick: () => answer(i) }, label(text)));
  /** @type {number | null} */
  let shown = null;
  return {
    element: h("div", { class: "choices", role: "group", "aria-labelledby": id }, ...buttons),
    update(chosen) {
      if (typeof chosen !== "number" || chosen === shown) return;
      shown = chosen;
      const { right, feedback: why } = choices[chosen];
      for (const [i, element] of buttons.entries()) set(element, { "aria-current": i === chosen });
      buttons[chosen].dataset.outcome = right ? "right" : "wrong";
      showVerdict(feedback, right, phrase(why));
      feedback.scrollIntoView({ block: "nearest" });
    },
  };
}

/** A choice is kept as its words, which outlast a change in the order. @param {Question} question @param {string} id @param {string} key @returns {Part} */
function keptChoices({ choices }, id, key) {
  /** @param {string} chosen */
  const show = (chosen) => {
    for (const [i, element] of buttons.entries()) set(element, { "aria-pressed": choices[i].text === chosen });
  };
  const buttons = choices.map(({ text }) => {
    const choose = () => {
      storage.write(key, text, true);
      show(text);
    };
    return button({ class: "choice", onclick: choose }, label(text));
  });
  follow(key, show);
  return { element: h("div", { class: "choices", role: "group", "aria-labelledby": id }, ...buttons), update() {} };
}

/** @param {Question} question @param {string} id @param {HTMLElement} feedback @param {string | null} key @param {boolean} isJudged @returns {Part} */
function typedAnswer(question, id, feedback, key, isJudged) {
  const isNumber = question.kind === "number";
  const field = isNumber
    ? h("input", { maxlength: LIMITS.title, autocomplete: "off", placeholder: "A number" })
    : h("textarea", { maxlength: LIMITS.answer, rows: 6, placeholder: "Your answer" });
  set(field, { "aria-labelledby": id });
  const note = h("p", { class: "help", role: "status" });
  const faultOf = () => (isNumber ? readNumber(field.value).fault : field.value.trim() ? "" : "Write an answer first.");
  const showFault = () => fill(note, field.value.trim() && faultOf());
  field.addEventListener("input", () => {
    if (key) storage.write(key, field.value.toWellFormed(), true);
    fill(
      note,
      field.value.length >= LIMITS.answer && `An answer holds ${LIMITS.answer.toLocaleString("en")} characters.`,
    );
  });
  field.addEventListener("change", () => isNumber && showFault());
  if (key) {
    follow(key, (text) => {
      field.value = text;
      showFault();
    });
  }
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    fill(note, faultOf());
    if (isJudged && !faultOf()) answer(field.value);
  };
  const check = isJudged && button({ type: "submit", class: "outlined" }, isNumber ? "Check" : "Done");
  /** @type {unknown} */
  let shown = null;
  return {
    element: h("div", {}, h("form", { class: "typed", onsubmit }, field, check), note),
    update(given, facts) {
      // The verdict is on the model as it was when the answer was given.
      if (typeof given !== "string" || !facts || run === shown) return;
      shown = run;
      const why = phrase(question.feedback);
      if (!isNumber) return void fill(feedback, h("p", {}, ...(question.feedback ? why : ["Noted."])));
      const isRight = isRightNumber(question, given, facts);
      showVerdict(feedback, isRight, [isRight ? "" : `It is ${expectedOf(question, facts)?.words ?? "–"}. `, ...why]);
    },
  };
}

/** The question of the step that the student has just come to. @param {Question} question @returns {Part} */
export function questionView(question) {
  const id = uniqueId();
  const feedback = h("div", { class: "feedback", role: "status" });
  const { course, index = 0 } = run ?? {};
  const ofHomework = course?.homework?.answerKey(index);
  const key = ofHomework ?? (course?.id ? `${workKey(course.id, index)}:answer` : null);
  const choices = () => (ofHomework ? keptChoices(question, id, ofHomework) : judgedChoices(question, id, feedback));
  const part = question.kind === "choice" ? choices() : typedAnswer(question, id, feedback, key, !ofHomework);
  const asked = h("p", { class: "asked", id }, ...phrase(question.text));
  return { element: h("div", { class: "question" }, asked, part.element, feedback), update: part.update };
}
