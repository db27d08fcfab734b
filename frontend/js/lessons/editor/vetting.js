/** The checks that a draft must pass before it is previewed, and the further ones before it is handed out. */

import { Unreadable } from "../../keeping/shapes.js";
import { count } from "../../lib/format.js";
import { factsFor } from "../facts.js";
import { readLesson } from "../format.js";
import { editionOf } from "../homework/handout.js";
import { stepFor } from "../homework/student.js";
import { assess } from "../judge.js";
import { changed, outline, sceneFrom } from "../scenes.js";
import { search } from "./solver.js";
import { challengeFaults, isGenerated, proseFaults, questionFaults } from "./soundness.js";

/** @import {Lesson, Step} from "../types.js" */
/** @import {Draft, DraftStep} from "./draft.js" */

/** How many made-up students a challenge on personal points is solved for: the most, unless the time runs out. */
const TRIAL = { fewest: 12, most: 100, milliseconds: 15_000 };
const FREE_MARKS =
  "On some students' points the challenge is met at the start. Ask for more, or compare a figure with what it was at first.";

/** A fault of one step, which the editor then shows. */
export class StepFault extends Unreadable {
  /** @param {number} index @param {string} message */
  constructor(index, message) {
    super(`Step ${index + 1}: ${message}`);
    this.index = index;
  }
}

/** The scene that a step's tasks are about: the one after its reveal. @param {DraftStep} step */
export const taskScene = ({ scene, question }) => (question?.reveal ? changed(scene, question.reveal) : scene);

/** A question without what was typed while it was of another kind. @param {Record<string, any>} question */
function ofItsKind({ choices, answer, tolerance, feedback, ...question }) {
  if (question.kind === "number") return { ...question, answer, tolerance, feedback };
  return question.kind === "text" ? { ...question, feedback } : { ...question, choices };
}

/** The draft without what only the editor keeps. @param {Draft} draft */
export function published({ switchedOff, ...draft }) {
  const steps = draft.steps.map(({ switchedOff, solvedAs, ...step }) => ({
    ...step,
    question: step.question && ofItsKind(step.question),
    ...(draft.homework ? {} : { id: undefined, marks: undefined, personal: undefined }),
  }));
  return { ...draft, steps };
}

/** @param {DraftStep} step @param {boolean} isHomework */
function wordsFault({ question, challenge, marks }, isHomework) {
  const choices = (question?.kind ?? "choice") === "choice" ? (question?.choices ?? []) : [];
  const words = [question, ...choices, ...(challenge?.goals ?? [])].filter(Boolean);
  if (words.some(({ text }) => !text.trim())) return "A question, a choice or a goal has no words yet.";
  return isHomework && (typeof marks === "string" || marks < 0) ? "Its marks should be a number from 0." : null;
}

/** @param {DraftStep} step @param {boolean} isHomework */
async function stepFaults(step, isHomework) {
  const { question, challenge, personal } = step;
  const scene = await sceneFrom(taskScene(step));
  const facts =
    question?.kind === "number" || challenge ? await factsFor(/** @type {Step} */ (step), scene, scene) : {};
  const setting = { step, scene, facts };
  const isOwn = isHomework && personal;
  return [
    wordsFault(step, isHomework),
    ...(await proseFaults(step, [outline(step.scene), scene])),
    ...(question ? questionFaults(setting) : []),
    ...(challenge ? challengeFaults(setting) : []),
    isHomework && challenge && question?.reveal && "Homework reveals nothing, so give the challenge a step of its own.",
    isOwn &&
      !(await isGenerated(step.scene)) &&
      "Its points are not a generated set as it came, so they cannot differ by student.",
  ].filter(Boolean);
}

/** The lesson, as a student's page will read it. It throws an `Unreadable` for the first fault. @param {Draft} draft */
export async function checked(draft) {
  for (const [i, step] of draft.steps.entries()) {
    const [fault] = await stepFaults(step, Boolean(draft.homework));
    if (fault) throw new StepFault(i, fault);
  }
  const lesson = readLesson(published(draft));
  if (lesson.homework && !lesson.steps.some(({ question, challenge }) => question || challenge)) {
    throw new Unreadable("This homework has nothing to hand in yet. Ask a question, or set a challenge.");
  }
  return lesson;
}

/** The editions of the steps for which a solution has been found. @type {Set<string>} */
const solvable = new Set();

/** @param {Step} step */
async function isMetAtStart(step) {
  const start = await sceneFrom(step.revealed ?? step.scene);
  return Boolean((await assess(step, start, start)).verdict?.passed);
}

/** Why a challenge is not to be handed out; null if it is, and undefined if that cannot be tried. @param {Step} step @param {Lesson} lesson @param {boolean} isSolved by the lecturer @param {AbortSignal} signal */
async function whyWithheld(step, lesson, isSolved, signal) {
  const students = step.personal ? TRIAL.most : isSolved ? 0 : 1;
  const end = performance.now() + TRIAL.milliseconds;
  let isUntried = false;
  for (let i = 0; i < students; i++) {
    if (signal.aborted || (i >= TRIAL.fewest && performance.now() > end)) break;
    const theirs = stepFor(step, lesson.homework?.id ?? "", String(i));
    if (step.personal && (await isMetAtStart(theirs))) return FREE_MARKS;
    const found = await search(theirs, signal);
    if (!found) isUntried = !isSolved;
    if (!found || found.solution !== null || (isSolved && !found.triedAll)) continue;
    const whose = step.personal ? " on some students' points" : "";
    const tried = count(found.tried, "setting");
    return found.triedAll
      ? `The challenge cannot be solved${whose}: none of the ${tried} on offer meets every goal.`
      : `No solution was found${whose} in ${tried}. Ease the goals, or solve it yourself in Preview.`;
  }
  return isUntried ? undefined : null;
}

/**
 * The same, once a solution is known to every challenge that can be tried out.
 * @param {Draft} draft
 * @param {(news: string) => unknown} say
 * @param {AbortSignal} signal
 * @returns {Promise<{lesson: Lesson, untried: number[]}>} and the numbers of the steps that nobody has solved
 */
export async function vetted(draft, say, signal) {
  const lesson = await checked(draft);
  const untried = [];
  for (const [i, step] of lesson.steps.entries()) {
    const edition = step.challenge && editionOf(step);
    if (!edition || solvable.has(edition)) continue;
    say(`Solving step ${i + 1}…`);
    const why = await whyWithheld(step, lesson, draft.steps[i]?.solvedAs === edition, signal);
    if (why) throw new StepFault(i, why);
    if (why === null && !signal.aborted) solvable.add(edition);
    else untried.push(i + 1);
  }
  return { lesson, untried };
}
