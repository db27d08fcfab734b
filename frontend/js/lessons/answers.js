/** Whether a number answers a question. A lesson's own verdict and the marking both ask here. */

import { number } from "../lib/format.js";
import { readNumber } from "../lib/typed.js";
import { lookUp, REFERENCE } from "./conditions.js";
import { displayed, inWords, isShare } from "./displayed.js";

/** @import {Facts, Question} from "./types.js" */

/** The path of a reference that is all of `operand`, or null. @param {unknown} operand */
export function pathIn(operand) {
  const found = typeof operand === "string" ? REFERENCE.exec(operand) : null;
  return found && found[0] === operand ? found[1] : null;
}

/** A question's answer, exactly and as it is displayed; null if the models give no such figure. @param {Question} question @param {Facts} facts */
export function expectedOf({ answer }, facts) {
  const path = pathIn(answer);
  const exact = path ? lookUp(facts, path) : answer;
  if (typeof exact !== "number") return null;
  if (!path) return { exact, shown: exact, words: number(exact, 12), isShare: false };
  return { exact, shown: displayed(facts, path), words: inWords(facts, path), isShare: isShare(facts, path) };
}

/**
 * Anything from the figure as displayed to its exact value is right, and the tolerance widens that.
 * A share that is displayed as 86.5% may also be given as 86.5 or 0.865.
 * @param {Question} question
 * @param {string} typed
 * @param {Facts} facts
 */
export function isRightNumber(question, typed, facts) {
  const expected = expectedOf(question, facts);
  const reading = readNumber(typed);
  if (!expected || reading.value === undefined) return false;
  const { exact, shown } = expected;
  const slack = question.tolerance + 1e-9 * Math.abs(exact);
  const meanings = expected.isShare && !reading.isPercent ? [reading.value, reading.value / 100] : [reading.value];
  return meanings.some((value) => value >= Math.min(exact, shown) - slack && value <= Math.max(exact, shown) + slack);
}
