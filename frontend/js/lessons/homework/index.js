/** A handout as a course to run: with one student's points and answers, and Hand in. */

import { button, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { telling } from "../library.js";
import { progressOf } from "../memory.js";
import { begin } from "../run.js";
import { handIn } from "./receipt.js";
import { askWho, lastStudent, studentOfTab } from "./sign-in.js";
import { Sitting } from "./sitting.js";
import { studentKey } from "./student.js";

/** @import {Course} from "../run.js" */
/** @import {Lesson} from "../types.js" */

/** @param {Sitting} sitting @param {string | null} id under which the handout is listed @returns {Course} */
export function courseOf(sitting, id) {
  const { lesson, student } = sitting;
  const onward = { label: "Hand in", run: () => telling(() => handIn(sitting)) };
  /** @param {number} index */
  const bar = (index) => {
    const { marks } = lesson.steps[index];
    const another = () => telling(() => openHomework(sitting.handout, id ?? ""));
    const who = id
      ? button({ class: "link", title: "Not you? Change the student", onclick: another }, h("span", {}, student.id))
      : h("span", {}, student.id);
    const worth = h("span", { class: "worth" }, marks > 0 && count(marks, "mark"));
    return h(
      "div",
      { class: "homework-bar" },
      who,
      worth,
      button({ class: "outlined", onclick: onward.run }, "Hand in"),
    );
  };
  const homework = { workKey: sitting.workKey.bind(sitting), answerKey: sitting.answerKey.bind(sitting), bar };
  return { lesson, id, onward, homework };
}

/**
 * Only a reload goes on without asking who is there, since the next to follow the link may be somebody else.
 * @param {Lesson} handout
 * @param {string} id under which it is listed
 * @param {number} [reloadedAt] a step
 */
export async function openHomework(handout, id, reloadedAt) {
  const last = lastStudent(handout);
  const student = (reloadedAt !== undefined && studentOfTab(handout)) || (await askWho(handout));
  if (!student) return;
  const isBack = last && studentKey(last.id) === studentKey(student.id);
  await begin(courseOf(new Sitting(handout, student), id), reloadedAt ?? (isBack ? progressOf(id).step : 0));
}
