/** The lesson under way. It borrows the playground, and gives the student's own scene back when it ends. */

import { showCompare } from "../compare/index.js";
import { drafts } from "../importing/table.js";
import { toStored } from "../keeping/format.js";
import { suspendSaving } from "../keeping/index.js";
import { openStored, sceneOnShow } from "../keeping/opening.js";
import * as storage from "../keeping/storage.js";
import { toast } from "../lib/toast.js";
import { loadData } from "../state/drawing.js";
import { firstPanels } from "../state/panels.js";
import { cancelGesture, edit, notify, scene, session, setSession, startFrom, watch } from "../state/store.js";
import { noteProgress, place, progressOf, workKey } from "./memory.js";
import { arrangeRoom } from "./room.js";
import { sceneFrom, withTestPoints } from "./scenes.js";
import { Visit } from "./visit.js";
import { keepWork, readWork, resumed } from "./work.js";

/** @import {Scene} from "../state/types.js" */
/** @import {Lesson} from "./types.js" */

/**
 * @typedef {object} Course A lesson, and what surrounds it.
 * @property {Lesson} lesson
 * @property {string | null} id under which its progress is kept; a preview has none
 * @property {{label: string, run: () => unknown}} [onward] what the last step leads to
 * @property {() => unknown} [afterwards]
 * @property {{workKey: (index: number) => string, answerKey: (index: number) => string, bar: (index: number) => HTMLElement}} [homework] keeps the work on every step
 *
 * @typedef {object} Run
 * @property {Course} course
 * @property {number} index of the step
 * @property {number} arrival is another each time that the student comes to a step
 * @property {Visit} visit
 * @property {Scene | null} revealed the scene that waits for the question's answer
 * @property {number | string | null} answer the choice made, or what was typed
 */

/** @type {Run | null} */
export let run = null;
/** @type {(() => void) | null} */
let giveBack = null;
let visiting = new AbortController();
/** Rises with every request, so that a step whose points arrive late is dropped. */
let turn = 0;
/** Takes down the offer to go back to a lesson that was left for the playground. */
let withdrawOffer = () => {};

/** @param {Scene} first */
function borrow(first) {
  const { tool, label, testPen } = session;
  const { source } = scene;
  withdrawOffer();
  const resumeSaving = suspendSaving();
  const putBack = startFrom(first);
  return () => {
    putBack();
    // After the rail has chosen a tool for the data, which it takes for new.
    queueMicrotask(() => run || scene.source !== source || setSession({ tool, label, testPen }));
    setSession({ playing: false });
    resumeSaving();
  };
}

function endVisit() {
  cancelGesture();
  visiting.abort();
  visiting = new AbortController();
}

/** The key of the student's work on a step, if there is work to do there. @param {Course} course @param {number} index */
function keyOfWork({ id, lesson, homework }, index) {
  if (homework) return homework.workKey(index);
  const { challenge, tools } = lesson.steps[index];
  return id && (challenge || tools.length > 0) ? workKey(id, index) : null;
}

/** The key of the models that a step's hidden test points have judged. @param {Course} course @param {number} index */
export function keyOfTest(course, index) {
  const key = keyOfWork(course, index);
  return key && `${key}:tested`;
}

/** @param {Omit<Run, "visit">} next @param {Scene} start @param {import("./work.js").Work | null} [work] */
function enter(next, start, work) {
  const step = next.course.lesson.steps[next.index];
  endVisit();
  if (giveBack) startFrom(start);
  else giveBack = borrow(start);
  if (work) edit(resumed(work, start));
  arrangeRoom(step, start, next.revealed ? null : step.compare, visiting.signal);
  run = { ...next, visit: new Visit(step, start, visiting.signal) };
  const key = keyOfWork(next.course, next.index);
  if (key) {
    keepWork(key, start, () => run?.answer ?? null, visiting.signal);
    // Two tabs on one step show the same work, so neither can save an older state over it.
    storage.whenOtherTabChanges((changed) => changed === key && goToStep(next.index), visiting.signal);
  }
  // After the view's own watcher, which closes it when the scene's step or look changes.
  queueMicrotask(() => run?.visit.step === step && showCompare(run.revealed ? null : step.compare));
}

/** Go to a step of any lesson. If its points cannot be made, it throws and nothing changes. @param {Course} course @param {number} wanted */
export async function begin(course, wanted) {
  const mine = ++turn;
  const { steps } = course.lesson;
  const index = Math.min(Math.max(wanted, 0), steps.length - 1);
  const step = steps[index];
  const [start, revealed] = await Promise.all([sceneFrom(step.scene), step.revealed && sceneFrom(step.revealed)]);
  if (mine !== turn) return;
  const key = keyOfWork(course, index);
  const work = key ? readWork(key) : null;
  const answer = work?.answer ?? null;
  const waiting = answer === null ? revealed : null;
  enter({ course, index, arrival: mine, revealed: waiting, answer }, waiting ? start : (revealed ?? start), work);
  place.write(course.id ? { id: course.id, step: index } : null);
  if (course.id) noteProgress(course.id, { step: index });
  if (index === steps.length - 1 && !step.challenge) notePassed(course, index);
}

/** The steps whose challenges the student has yet to solve. @param {Course} course */
export function unsolved({ id, lesson }) {
  if (!id || progressOf(id).done) return [];
  const { passed } = progressOf(id);
  return lesson.steps.flatMap(({ challenge }, i) => (challenge && !passed.includes(i) ? i : []));
}

/** A lesson is done once its last step has been reached and every challenge solved. @param {Course} course @param {number} index */
export function notePassed(course, index) {
  const { id, lesson } = course;
  if (!id) return;
  const passed = [...new Set([...progressOf(id).passed, index])];
  noteProgress(id, { passed });
  if (passed.includes(lesson.steps.length - 1) && unsolved(course).length === 0) noteProgress(id, { done: true });
}

/** @param {number} index */
export const goToStep = (index) => run && begin(run.course, index);

/** Put the step back as it began, and offer the student's work back. */
export async function startOver() {
  if (!run) return;
  const { course, index } = run;
  const kept = [keyOfTest(course, index), keyOfWork(course, index)].flatMap((key) => {
    const text = key && storage.read(key);
    return key && text ? { key, text } : [];
  });
  for (const { key } of kept) storage.remove(key);
  if (kept.length > 0) {
    const undo = () => {
      for (const { key, text } of kept) storage.write(key, text, true);
      begin(course, index);
    };
    toast("Started over.", { label: "Undo", run: undo });
  }
  await begin(course, index);
}

/** @param {number | string} choice */
export function answer(choice) {
  if (!run) return;
  if (run.revealed) enter({ ...run, revealed: null }, run.revealed);
  run = { ...run, answer: choice };
  notify();
}

function end() {
  turn++;
  endVisit();
  showCompare(null);
  giveBack?.();
  run = null;
  giveBack = null;
  place.write(null);
}

export function leave() {
  if (!run) return;
  const { afterwards } = run.course;
  end();
  afterwards?.();
}

/** Steps may share their points, so one that hides a homework's test points closes the playground to all. @param {Course} course */
export const mayExplore = ({ lesson: { homework, steps } }) =>
  !homework || !steps.some(({ scene, revealed }) => scene.hide_test || revealed?.hide_test);

/** Take the step's scene into the playground. The student's own goes to Recent, as when any scene is opened. */
export async function explore() {
  if (!run) return;
  const { course, index, visit, revealed } = run;
  const taken = withTestPoints(sceneOnShow(), visit.start);
  const next = Math.max(0, ...taken.panels.map(({ id }) => id)) + 1;
  const spare = firstPanels().filter(
    ({ wall }) => wall !== taken.wall && !taken.panels.some((one) => one.wall === wall),
  );
  const panels = [...taken.panels, ...spare.map((panel, i) => ({ ...panel, id: next + i }))];
  const stored = toStored({ ...taken, panels });
  end();
  await openStored(stored);
  queueMicrotask(() => run || showCompare(revealed ? null : visit.step.compare));
  withdrawOffer = toast("The scene is yours to change. Your own waits under Share, in Recent.", {
    label: "Back to the lesson",
    run: () => begin(course, index),
  });
}

/** A file dropped on the page, or a scene's link, is the student's own work: it ends the lesson, and is kept. */
export function yieldToOtherData() {
  watch(
    () => [scene.source],
    () => {
      if (!run || scene.source === run.visit.start.source) return;
      const opened = scene;
      leave();
      const { points, classes, axes, table, source, wall } = opened;
      // A table brings no panels, and gets the student's own.
      if (drafts.has(source)) loadData({ points, classes, axes, table, source, wall });
      else edit(opened);
    },
  );
}
