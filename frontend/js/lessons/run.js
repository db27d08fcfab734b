/** The lesson under way. It borrows the playground, and gives the student's own scene back when it ends. */

import { showCompare } from "../compare/index.js";
import { suspendSaving } from "../keeping/index.js";
import { cancelGesture, edit, notify, scene, session, setSession, startFrom, watch } from "../state/store.js";
import { noteProgress, place } from "./memory.js";
import { arrangeRoom } from "./room.js";
import { sceneFrom } from "./scenes.js";
import { Visit } from "./visit.js";

/** @import {Scene} from "../state/types.js" */
/** @import {Lesson} from "./types.js" */

/**
 * @typedef {object} Course A lesson, and what surrounds it.
 * @property {Lesson} lesson
 * @property {string | null} id under which its progress is kept; a preview has none
 * @property {{label: string, run: () => unknown}} [onward] what the last step leads to
 * @property {() => unknown} [afterwards]
 *
 * @typedef {object} Run
 * @property {Course} course
 * @property {number} index of the step
 * @property {number} arrival is another each time that the student comes to a step
 * @property {Visit} visit
 * @property {Scene | null} revealed the scene that waits for the question's answer
 * @property {number | null} answer the choice made
 */

/** @type {Run | null} */
export let run = null;
/** @type {(() => void) | null} */
let giveBack = null;
let visiting = new AbortController();
/** Rises with every request, so that a step whose points arrive late is dropped. */
let turn = 0;

/** @param {Scene} first */
function borrow(first) {
  const { tool, label, testPen } = session;
  const [resumeSaving, putBack] = [suspendSaving(), startFrom(first)];
  return () => {
    putBack();
    setSession({ tool, label, testPen, playing: false });
    resumeSaving();
  };
}

function endVisit() {
  cancelGesture();
  visiting.abort();
  visiting = new AbortController();
}

/** @param {Omit<Run, "visit">} next @param {Scene} start */
function enter(next, start) {
  const step = next.course.lesson.steps[next.index];
  endVisit();
  if (giveBack) startFrom(start);
  else giveBack = borrow(start);
  arrangeRoom(step, visiting.signal);
  run = { ...next, visit: new Visit(step, start, visiting.signal) };
  // After the view's own watcher, which closes it when the scene's step or look changes.
  queueMicrotask(() => run?.visit.step === step && showCompare(run.revealed ? null : step.compare));
}

/** Go to a step of any lesson. If its points cannot be made, it throws and nothing changes. @param {Course} course @param {number} wanted */
export async function begin(course, wanted) {
  const [mine, { steps }] = [++turn, course.lesson];
  const index = Math.min(Math.max(wanted, 0), steps.length - 1);
  const step = steps[index];
  const [start, revealed] = await Promise.all([sceneFrom(step.scene), step.revealed && sceneFrom(step.revealed)]);
  if (mine !== turn) return;
  enter({ course, index, arrival: mine, revealed, answer: null }, start);
  place.write(course.id && { id: course.id, step: index });
  if (course.id)
    noteProgress(course.id, { step: index, ...(index === steps.length - 1 && !step.challenge && { done: true }) });
}

/** @param {number} index */
export const goToStep = (index) => run && begin(run.course, index);

/** @param {number} choice */
export function answer(choice) {
  if (!run) return;
  if (run.revealed) enter({ ...run, revealed: null }, run.revealed);
  run = { ...run, answer: choice };
  notify();
}

export function leave() {
  if (!run) return;
  const { afterwards } = run.course;
  turn++;
  endVisit();
  showCompare(null);
  giveBack?.();
  [run, giveBack] = [null, null];
  place.write(null);
  afterwards?.();
}

/** A file dropped on the page, or a scene's link, is the student's own work: it ends the lesson, and is kept. */
export function yieldToOtherData() {
  watch(
    () => [scene.source],
    () => {
      if (!run || scene.source === run.visit.start.source) return;
      const opened = scene;
      leave();
      edit(opened);
    },
  );
}
