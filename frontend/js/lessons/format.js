/** Reading a lesson from outside. docs/lessons.md describes the format. */

import * as is from "../keeping/shapes.js";
import { catalog } from "../state/catalog.js";
import { conditionShape } from "./conditions.js";
import { formulaShape } from "./formula.js";
import { HEADER } from "./memory.js";
import { changed, outline, settingNamed } from "./scenes.js";

/** @import {Lesson, Step, Stored} from "./types.js" */

export const LIMITS = { steps: 50, title: 120, text: 2000, choices: 6, controls: 12 };
export const STEP_TOOLS = ["point", "brush", "move", "erase", "probe"];
const COMPARISONS = ["scoreboard", "tuning", "learning", "disagreement", "variance"];

function stepShape() {
  const { fields, flag, list, optional, record } = is;
  const title = is.text(LIMITS.title);
  const text = optional(is.text(LIMITS.text), "");
  const conditions = optional(list(conditionShape, 40), []);
  const settings = optional(list(title, LIMITS.controls), []);
  const choice = fields({ text, feedback: text, right: optional(flag, false) });
  const question = fields({
    text,
    choices: list(choice, LIMITS.choices),
    reveal: optional(record, null),
    claims: conditions,
  });
  const goals = list(fields({ text, when: conditions }), 8);
  return fields({
    title,
    text,
    scene: optional(record, null),
    change: optional(record, {}),
    formulas: optional(list(formulaShape(), 6), []),
    table: optional(list(list(title, 6), 12), []),
    controls: settings,
    tools: optional(list(is.oneOf(STEP_TOOLS), 10), []),
    timeline: optional(flag, false),
    compare: optional(is.oneOf(COMPARISONS), null),
    question: optional(question, null),
    challenge: optional(fields({ goals, rules: optional(goals, []), free: settings, hint: text, done: text }), null),
    claims: conditions,
  });
}

/** @param {unknown} json @param {Stored | undefined} before the scene that the step before ended on @returns {Step} */
function readStep(json, before) {
  const { change, ...step } = stepShape()(is.record(json, "the step"), "");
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
  if (question && !question.choices.some(({ right }) => right)) throw is.damage("question", "has no right answer");
  if (challenge && (challenge.goals.length === 0 || challenge.goals.some(({ when }) => when.length === 0))) {
    throw is.damage("challenge", "needs goals, each with a condition");
  }
  return { ...step, question: question && { ...question, predicts: true }, scene, revealed };
}

/** The shared checks speak of a scene. @template T @param {string} subject @param {() => T} read */
function speakingOf(subject, read) {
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
    is.such((n) => Number.isInteger(n) && n >= 1, "a whole number from 1")(json.version, "version") > HEADER.version
  ) {
    throw new is.Unreadable(
      `This lesson comes from a newer Boundary Lab (format ${json.version}; this one reads ${HEADER.version}). Upgrade to open it.`,
    );
  }
  const cover = is.fields({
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
    steps.push(speakingOf(`Step ${i + 1} of this lesson`, () => readStep(step, before?.revealed ?? before?.scene)));
  }
  return { ...cover, steps };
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
