/** What a step earns in the end. The marks that the lecturer gives are kept in the browser, each for the very work that it was given to. */

import * as storage from "../../keeping/storage.js";
import { studentKey } from "../homework/student.js";

/** @import {Grade} from "./grade.js" */
/** @import {Sound} from "./pile.js" */

const CHANGED = "The step has changed since this student got it.";
const ADDED = "The step is not in this student's file. It may have been added after they got the homework.";

/** @param {string} homework its id */
const prefixOf = (homework) => `boundarylab-marking:${JSON.stringify(homework)}:`;

/** @type {WeakMap<Grade, string>} */
const keys = new WeakMap();

/** @param {Sound} paper @param {Grade} grade */
function keyOf({ handIn }, grade) {
  const { step, entry } = grade;
  const key =
    keys.get(grade) ??
    `${prefixOf(handIn.homework.id)}mark:${JSON.stringify([studentKey(handIn.student), step.id])}:${storage.fingerprint(
      JSON.stringify([entry?.answer, step.challenge && [entry?.scene?.points, entry?.scene?.panels]]),
    )}`;
  keys.set(grade, key);
  return key;
}

/** @param {string} homework its id */
export const countGiven = (homework) => storage.keys(`${prefixOf(homework)}mark:`).length;

/** @param {Sound} paper @param {Grade} grade @param {number | null} mark null takes it back */
export function give(paper, grade, mark) {
  if (mark === null) storage.remove(keyOf(paper, grade));
  else storage.write(keyOf(paper, grade), String(mark), true);
}

/** @param {Sound} paper @param {Grade} grade */
const keyOfWaiver = ({ handIn }, { step, entry }) =>
  `${prefixOf(handIn.homework.id)}alike:${JSON.stringify([step.id, entry?.edition])}`;

/** Mark all who got this edition of the step as if it were the lecturer's. @param {Sound} paper @param {Grade} grade */
export const waiveChange = (paper, grade) => storage.write(keyOfWaiver(paper, grade), "true", true);

/**
 * Nobody loses marks to a change that came after they got the homework, unless the lecturer says so.
 * @param {Sound} paper
 * @param {Grade} grade
 * @returns {{mark: number | null, given: number | null, toDo: string | null, isChanged: boolean}} no mark while there is something to do
 */
export function outcomeOf(paper, grade) {
  const { step, entry, marks, isOutdated } = grade;
  const given = storage.parsed(storage.read(keyOf(paper, grade)));
  const isChanged = isOutdated && marks < step.marks && !storage.read(keyOfWaiver(paper, grade));
  if (given !== null && given <= step.marks) return { mark: given, given, toDo: null, isChanged };
  const outgrown = given !== null && `You gave ${given}, and the step is now worth less.`;
  const toDo = step.marks === 0 ? null : outgrown || (isChanged ? (entry ? CHANGED : ADDED) : grade.toDo);
  return { mark: toDo ? null : marks, given, toDo, isChanged };
}

/** Sums of halves and tenths, without the dust of binary fractions. @param {number[]} marks */
export const sum = (marks) => Number(marks.reduce((a, b) => a + b, 0).toFixed(6));

/** A student's total, or null while any step has no mark. @param {Sound} paper */
export function totalOf(paper) {
  const marks = paper.grades?.map((grade) => outcomeOf(paper, grade).mark);
  return !marks || marks.includes(null) ? null : sum(marks.map(Number));
}
