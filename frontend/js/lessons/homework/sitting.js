/** One student at one homework: their answers and work, which the browser keeps apart from any other student's. */

import { toStored } from "../../keeping/format.js";
import * as storage from "../../keeping/storage.js";
import { readWork } from "../work.js";
import { footingOf } from "./handout.js";
import { stepFor, studentKey } from "./student.js";

/** @import {Lesson} from "../types.js" */
/** @import {HandIn} from "./hand-in.js" */
/** @typedef {{id: string, name: string}} Student as typed */

/** A corrected handout goes on with the same work. Next week's, made from a copy of this one, has another title. @param {Lesson} lesson */
export const homeworkKey = ({ homework, title }) => `boundarylab-homework:${JSON.stringify([homework?.id, title])}`;

/** The start of all that the browser keeps of one student. @param {Lesson} lesson @param {string} id */
export const studentPrefix = (lesson, id) => `${homeworkKey(lesson)}:${JSON.stringify(studentKey(id))}:`;

export class Sitting {
  /** @param {Lesson} handout @param {Student} student */
  constructor(handout, student) {
    this.handout = handout;
    this.student = student;
    this.id = handout.homework?.id ?? "";
    /** With this student's own points. @type {Lesson} */
    this.lesson = { ...handout, steps: handout.steps.map((step) => stepFor(step, this.id, student.id)) };
    this.prefix = studentPrefix(handout, student.id);
  }

  /** A number was read off one scene, and does not answer for another. @param {number} index */
  answerKey(index) {
    const step = this.lesson.steps[index];
    return `${this.prefix}answer:${step.id}:${step.question?.kind === "number" ? footingOf(step) : step.question?.kind}`;
  }

  /** @param {number} index */
  workKey(index) {
    const step = this.lesson.steps[index];
    return `${this.prefix}work:${step.id}:${footingOf(step)}`;
  }

  /** Remove all that this browser has of the student's work. */
  forget() {
    for (const key of storage.keys(this.prefix)) storage.remove(key);
  }

  /** @param {number} index */
  #entry(index) {
    const { id, edition, question } = this.lesson.steps[index];
    const work = readWork(this.workKey(index));
    const kept = (question && storage.read(this.answerKey(index))) ?? "";
    // A corrected handout may no longer offer the choice that was made.
    const answer = question?.kind === "choice" && !question.choices.some(({ text }) => text === kept) ? "" : kept;
    return { id, edition, answer, scene: work && toStored(work.scene), origins: work?.origins ?? [] };
  }

  /** @returns {HandIn} */
  handIn() {
    const { title, steps } = this.lesson;
    return {
      homework: { id: this.id, title },
      student: this.student.id,
      name: this.student.name,
      saved: new Date().toISOString(),
      steps: steps.flatMap(({ question, challenge }, i) => (question || challenge ? [this.#entry(i)] : [])),
    };
  }
}
