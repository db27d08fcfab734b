/** Reading a lesson from outside. docs/lessons.md describes the format. */

import { TITLES } from "../compare/index.js";
import * as is from "../keeping/shapes.js";
import { catalog } from "../state/catalog.js";
import { pathIn } from "./answers.js";
import { conditionShape } from "./conditions.js";
import { formulaShape } from "./formula.js";
import { recipeOf } from "./homework/student.js";
import { upgradeProse } from "./markup.js";
import { HEADER } from "./memory.js";
import { changed, outline, settingNamed } from "./scenes.js";

/** @import {Lesson, Question, Step, Stored} from "./types.js" */
/** @typedef {ReturnType<typeof readCover>} Cover */

/** What a lesson's JSON begins with, as it is written today. */
export const HEADING = { format: HEADER.format, version: 2 };
export const LIMITS = { steps: 50, title: 120, text: 2000, answer: 10_000, choices: 6, controls: 12, goals: 8 };
export const STEP_TOOLS = ["point", "brush", "move", "erase", "probe"];

/** @param {number} most */
const amount = (most) => is.such((value) => typeof value === "number" && value >= 0 && value <= most, `0 to ${most}`);

/** The backslashes that keep a sign plain do not count, so that any text of format 1 still fits. @type {is.Check<string>} */
function prose(value, path) {
  is.text(LIMITS.text)(typeof value === "string" ? value.replace(/\\(?=[$[])/g, "") : value, path);
  return value;
}

function stepShape() {
  const { fields, flag, list, optional, record } = is;
  const title = is.text(LIMITS.title);
  const text = optional(prose, "");
  const conditions = optional(list(conditionShape, 40), []);
  const settings = optional(list(title, LIMITS.controls), []);
  const choice = fields({ text, feedback: text, right: optional(flag, false) });
  const question = fields({
    kind: optional(is.oneOf(["choice", "number", "text"]), "choice"),
    text,
    choices: optional(list(choice, LIMITS.choices), []),
    answer: optional(
      is.such((value) => Number.isFinite(value) || pathIn(value) !== null, "a number or a reference"),
      null,
    ),
    tolerance: optional(amount(1e30), 0),
    feedback: text,
    reveal: optional(record, null),
    claims: conditions,
  });
  const goals = list(fields({ text, when: conditions }), LIMITS.goals);
  return fields({
    id: optional(title, ""),
    edition: optional(title, ""),
    marks: optional(amount(1000), 1),
    personal: optional(flag, false),
    title,
    text,
    scene: optional(record, null),
    change: optional(record, {}),
    formulas: optional(list(formulaShape(), 6), []),
    table: optional(list(list(title, 6), 12), []),
    controls: settings,
    tools: optional(list(is.oneOf(STEP_TOOLS), 10), []),
    timeline: optional(flag, false),
    compare: optional(is.oneOf(Object.keys(TITLES)), null),
    question: optional(question, null),
    challenge: optional(fields({ goals, rules: optional(goals, []), free: settings, hint: text, done: text }), null),
    claims: conditions,
  });
}

/** @param {Omit<Question, "predicts">} question @param {boolean} isHandout which holds no answers @returns {Question} */
function readQuestion(question, isHandout) {
  const { kind, answer, reveal } = question;
  const choices = kind === "choice" ? question.choices : [];
  const isAnswered = kind === "choice" ? choices.some(({ right }) => right) : kind === "text" || answer !== null;
  if (!isAnswered && !isHandout) throw is.damage("question", "has no right answer");
  const predicts = !isHandout && (kind === "choice" || reveal !== null);
  return { ...question, choices, answer: kind === "number" ? answer : null, predicts };
}

/** @param {unknown} json @param {number} index @param {Stored | undefined} before the scene that the step before ended on @param {Cover} cover @returns {Step} */
function readStep(json, index, before, { version, homework }) {
  const { change, ...step } = stepShape()(is.record(json, "the step"), "");
  if (version === 1) upgradeProse(step);
  const { question, challenge } = step;
  const base = step.scene ?? before;
  if (!base) throw is.damage("scene", "is missing");
  const scene = changed(base, change);
  const revealed = question?.reveal ? changed(scene, question.reveal) : null;
  outline(scene);
  const last = outline(revealed ?? scene);
  for (const path of [...step.controls, ...(challenge?.free ?? [])]) {
    if (!settingNamed(last, path)) throw is.damage("the setting", `${is.quoted(path)} belongs to no panel of the wall`);
  }
  const personal = step.personal && homework !== null;
  if (personal && !(recipeOf(scene) && recipeOf(revealed ?? scene))) throw is.damage("personal", "needs a recipe");
  if (homework && revealed && challenge) throw is.damage("challenge", "cannot follow a reveal in homework");
  if (challenge && (challenge.goals.length === 0 || challenge.goals.some(({ when }) => when.length === 0))) {
    throw is.damage("challenge", "needs goals, each with a condition");
  }
  return {
    ...step,
    id: step.id || String(index + 1),
    marks: question || challenge ? step.marks : 0,
    question: question && readQuestion(question, Boolean(homework?.handout)),
    personal,
    scene,
    revealed,
  };
}

/** The shared checks speak of a scene. @template T @param {string} subject @param {() => T} read */
export function speakingOf(subject, read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof is.Unreadable) error.message = error.message.replace(/^This scene|^This(?= is not)/, subject);
    throw error;
  }
}

/** @param {any} json */
function readCover(json) {
  if (
    is.such((n) => Number.isInteger(n) && n >= 1, "a whole number from 1")(json.version, "version") > HEADING.version
  ) {
    throw new is.Unreadable(
      `This lesson comes from a newer Boundary Lab (format ${json.version}; this one reads ${HEADING.version}). Upgrade to open it.`,
    );
  }
  const cover = is.fields({
    version: is.whole(),
    homework: is.optional(is.fields({ id: is.text(LIMITS.title), handout: is.optional(is.flag, false) }), null),
    title: is.text(LIMITS.title),
    summary: is.optional(is.text(LIMITS.text), ""),
    steps: is.list((step) => step, LIMITS.steps),
  })(json, "");
  if (cover.steps.length === 0) throw is.damage("steps", "should have at least one");
  return cover;
}

/** The lesson in a parsed JSON value. It throws an `Unreadable` unless every step is sound. @param {any} json @returns {Lesson} */
export function readLesson(json) {
  if (json?.format !== HEADER.format) throw new is.Unreadable("This is not a Boundary Lab lesson.");
  const cover = speakingOf("This lesson", () => readCover(json));
  /** @type {Step[]} */
  const steps = [];
  for (const [i, step] of cover.steps.entries()) {
    const before = steps.at(-1);
    steps.push(
      speakingOf(`Step ${i + 1} of this lesson`, () => readStep(step, i, before?.revealed ?? before?.scene, cover)),
    );
  }
  speakingOf("This lesson", () =>
    is.allDifferent(
      steps.map(({ id }) => id),
      "the list of step ids",
    ),
  );
  return { title: cover.title, summary: cover.summary, homework: cover.homework, steps };
}

/** The JSON in a lesson's file. @param {File} file @returns {Promise<any>} */
export async function jsonIn(file) {
  const limit = catalog.limits.request_bytes;
  if (file.size > limit) throw new is.Unreadable(`This lesson is too large: the limit is ${limit / 2 ** 20} MB.`);
  try {
    return JSON.parse(await file.text());
  } catch {
    throw new is.Unreadable("This file is not a lesson, or it is damaged. Ask for it again.");
  }
}
