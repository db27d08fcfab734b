/** The file that a student hands in. It holds what they did, and no verdict. docs/homework.md describes it. */

import * as is from "../../keeping/shapes.js";
import { catalog } from "../../state/catalog.js";
import { LIMITS, speakingOf } from "../format.js";
import { HAND_IN } from "../index.js";
import { LONGEST_ID, studentKey } from "./student.js";

/**
 * @typedef {object} Entry What a student did in one step.
 * @property {string} id of the step
 * @property {string} edition of the step, as they got it
 * @property {string} answer as typed, or the text of the choice; empty if there is none
 * @property {Record<string, any> | null} scene null if they left it as it began
 * @property {number[]} origins each point's place among those that the step starts with, or −1
 *
 * @typedef {object} HandIn
 * @property {{id: string, title: string}} homework
 * @property {string} student
 * @property {string} name
 * @property {string} saved by the student's clock
 * @property {Entry[]} steps
 */

const VERSION = 1;

/** @param {HandIn} handIn */
export const handInFile = (handIn) =>
  new Blob([JSON.stringify({ format: HAND_IN, version: VERSION, ...handIn })], { type: "application/json" });

/** It throws an `Unreadable` unless the file is sound. Its scenes are read when they are marked. @param {any} json @returns {HandIn} */
export function readHandIn(json) {
  if (json?.format !== HAND_IN) throw new is.Unreadable("It is not a file that Hand in saved.");
  if (json.version > VERSION) throw new is.Unreadable("It comes from a newer Boundary Lab. Upgrade to mark it.");
  const { fields, list, optional, such } = is;
  /** @param {number} most @returns {is.Check<string>} */
  const text = (most) => (value, path) => is.text(most)(value, path).toWellFormed();
  const short = text(LIMITS.title);
  const entry = fields({
    id: short,
    edition: optional(short, ""),
    answer: optional(text(LIMITS.answer), ""),
    scene: optional(is.record, null),
    origins: optional(list(such(Number.isInteger, "a whole number"), catalog.limits.points), []),
  });
  const shape = fields({
    homework: fields({ id: short, title: short }),
    student: text(LONGEST_ID),
    name: optional(short, ""),
    saved: such((value) => typeof value === "string" && !Number.isNaN(Date.parse(value)), "a date"),
    steps: list(entry, LIMITS.steps),
  });
  return speakingOf("The file", () => {
    const handIn = shape(json, "");
    if (!studentKey(handIn.student)) throw is.damage("student", "is empty");
    is.allDifferent(
      handIn.steps.map(({ id }) => id),
      "steps",
    );
    return handIn;
  });
}
