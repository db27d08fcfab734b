/** Marking one step of one student's file against the lecturer's copy. Every figure comes from a fresh fit. */

import { Unreadable } from "../../keeping/shapes.js";
import { count } from "../../lib/format.js";
import { readNumber } from "../../lib/typed.js";
import { expectedOf, isRightNumber, pathIn } from "../answers.js";
import { lookUp, referencesIn } from "../conditions.js";
import { search } from "../editor/solver.js";
import { editionOf } from "../homework/handout.js";
import { stepFor } from "../homework/student.js";
import { assess } from "../judge.js";
import { sceneFrom } from "../scenes.js";
import { rebuilt } from "./rebuild.js";

/** @import {Scene} from "../../state/types.js" */
/** @import {Entry} from "../homework/hand-in.js" */
/** @import {Verdict} from "../judge.js" */
/** @import {Facts, Lesson, Question, Step} from "../types.js" */

/**
 * @typedef {object} Grade
 * @property {Step} step with the student's points
 * @property {Entry | null} entry
 * @property {number} marks those that need no person's judgement
 * @property {boolean | null} isRight the answer to the question; null if a person must say
 * @property {string | null} toDo why a person must look at it
 * @property {boolean} isOutdated the step has changed since the student got it
 * @property {string | null} foul what was changed and should not have been, or is damaged
 * @property {Verdict | null} verdict
 * @property {Facts | null} facts
 * @property {Scene | null} scene the student's, if it was fitted
 */

/** So many are kept, or those of a whole class would fill the memory. */
const MOST_STARTS = 100;
export const WRITTEN = "A written answer.";
const ALIEN = "Its points are not those that this student's id is given.";
const NO_FIGURE = "The models gave no figure for a goal. Open the scene to see why.";

/** @param {Scene} scene @param {Scene} start */
function isAlien(scene, start) {
  const places = new Set(start.points.map(({ x, y }) => `${x} ${y}`));
  return scene.points.length > 0 && !scene.points.some(({ x, y }) => places.has(`${x} ${y}`));
}

/** A foul is also what spoils a figure read from the student's own scene. */
const NO_GOALS = { goals: [], rules: [], free: [], hint: "", done: "" };

/** @param {Question} question @param {string} answer @param {Facts} facts @returns {{isRight: boolean | null, toDo: string | null}} */
function judged(question, answer, facts) {
  if (!answer.trim()) return { isRight: false, toDo: null };
  if (question.kind === "text") return { isRight: null, toDo: WRITTEN };
  if (question.kind === "choice") {
    return { isRight: question.choices.some(({ text, right }) => right && text === answer), toDo: null };
  }
  const toDo = readNumber(answer).fault ?? (expectedOf(question, facts) ? null : "The models give no such figure.");
  return { isRight: toDo ? null : isRightNumber(question, answer, facts), toDo };
}

/** Why a failed challenge may be no fault of the student's. @param {Step} step @param {Facts} facts of their scene */
async function excuseFor(step, facts) {
  const figures = referencesIn(step.challenge?.goals.map(({ when }) => when));
  // A server that is overloaded refuses a fit just as it refuses senseless settings.
  if (figures.some(({ path }) => lookUp(facts, path) === undefined)) return NO_FIGURE;
  const found = step.personal ? await search(step) : null;
  if (!found || found.solution !== null) return null;
  return `The challenge may have no solution on this student's points: none was found in ${count(found.tried, "setting")}.`;
}

export class Marker {
  /** Students and steps that share a scene share its fits. @type {Map<string, Promise<Scene>>} */
  #starts = new Map();

  /** @param {Lesson} lesson the lecturer's own copy */
  constructor(lesson) {
    this.lesson = lesson;
    /** The steps that are marked. */
    this.tasks = lesson.steps.flatMap((step, index) =>
      step.question || step.challenge ? [{ step, number: index + 1, edition: editionOf(step) }] : [],
    );
  }

  /** @param {Step} step */
  startOf({ id, scene, revealed, personal }) {
    const stored = revealed ?? scene;
    const key = personal ? JSON.stringify(stored) : id;
    const start = this.#starts.get(key) ?? sceneFrom(stored);
    if (this.#starts.size > MOST_STARTS) this.#starts.clear();
    this.#starts.set(key, start);
    start.catch(() => this.#starts.delete(key));
    return start;
  }

  /** @param {Step} step @param {Entry} entry */
  async #fitted(step, entry) {
    const path = pathIn(step.question?.answer);
    const isOwn = Boolean(step.challenge || (path && !path.startsWith("start.")));
    if (!isOwn && !path) return { scene: null, facts: {}, verdict: null, foul: null };
    const start = await this.startOf(step);
    const { scene, foul } = isOwn ? rebuilt(entry, start) : { scene: start, foul: null };
    const { facts, verdict } = await assess({ ...step, challenge: step.challenge ?? NO_GOALS }, scene, start);
    const broken = foul ?? verdict?.foul ?? null;
    return { scene, facts, verdict, foul: broken && step.personal && isAlien(scene, start) ? ALIEN : broken };
  }

  /** @param {Step} step @param {Entry} entry */
  async #fittedOrDamaged(step, entry) {
    try {
      return await this.#fitted(step, entry);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { ...(await this.#fitted(step, { ...entry, scene: null })), scene: null, foul: error.message };
    }
  }

  /** @param {Marker["tasks"][number]} task @param {import("../homework/hand-in.js").HandIn} handIn @returns {Promise<Grade>} */
  async grade(task, { student, steps }) {
    const step = stepFor(task.step, this.lesson.homework?.id ?? "", student);
    const { question, challenge } = step;
    const entry = steps.find(({ id }) => id === step.id) ?? null;
    const done = entry ?? { id: step.id, edition: "", answer: "", scene: null, origins: [] };
    const { scene, facts, verdict, foul } = await this.#fittedOrDamaged(step, done);
    const asked = question ? judged(question, done.answer, facts) : { isRight: null, toDo: null };
    const restsOnScene = pathIn(question?.answer)?.startsWith("start.") === false;
    const isRight = foul && restsOnScene ? false : asked.isRight;
    const parts = [question && isRight === true, challenge && !foul && Boolean(verdict?.passed)];
    const shares = parts.flatMap((part) => (part === null ? [] : [Number(part)]));
    const marks = (step.marks * shares.reduce((a, b) => a + b)) / shares.length;
    const isOutdated = done.edition !== task.edition;
    const excuse = challenge && entry && !foul && !verdict?.passed ? await excuseFor(step, facts) : null;
    return { step, entry, marks, isRight, toDo: excuse ?? asked.toDo, isOutdated, foul, verdict, facts, scene };
  }
}
