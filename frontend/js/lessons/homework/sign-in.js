/** Asking who is at the computer. There are no accounts: the id chooses the points, and the work to go on with. */

import * as storage from "../../keeping/storage.js";
import { showDialog } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { LIMITS } from "../format.js";
import { homeworkKey, studentPrefix } from "./sitting.js";
import { LONGEST_ID, studentKey } from "./student.js";

/** @import {Lesson} from "../types.js" */
/** @import {Student} from "./sitting.js" */

const OWN_POINTS = "Check it well: it chooses your points, so work done under another id does not count for you.";

/** @param {Lesson} lesson */
const keyOfLast = (lesson) => `${homeworkKey(lesson)}:last`;

/** @param {Lesson} lesson @param {string} id */
const keyOfName = (lesson, id) => `${studentPrefix(lesson, id)}name`;

/** @param {string | null} text @returns {Student | null} */
function studentIn(text) {
  const { id, name } = storage.parsed(text) ?? {};
  return typeof id === "string" && typeof name === "string" ? { id, name } : null;
}

/** Who last opened this homework in this browser. @param {Lesson} lesson */
export const lastStudent = (lesson) => studentIn(storage.read(keyOfLast(lesson)));

/** Who did in this tab. @param {Lesson} lesson */
export const studentOfTab = (lesson) => studentIn(storage.tab.read(keyOfLast(lesson)));

/** @param {Lesson} lesson */
export function forgetStudent(lesson) {
  storage.remove(keyOfLast(lesson));
  storage.tab.write(keyOfLast(lesson), null);
}

/** @param {Lesson} lesson @returns {Promise<Student | null>} null if the question is closed */
export function askWho(lesson) {
  const last = lastStudent(lesson);
  const id = h("input", { required: true, maxlength: LONGEST_ID, autocomplete: "off", spellcheck: "false" });
  const name = h("input", { maxlength: LIMITS.title, autocomplete: "off" });
  id.addEventListener("input", () => id.setCustomValidity(studentKey(id.value) ? "" : "Type your student id."));
  /** @type {Student | null} */
  let student = null;
  /** @param {Student} who */
  const start = (who) => {
    student = who;
    if (who.name) storage.write(keyOfName(lesson, who.id), who.name, false);
    storage.write(keyOfLast(lesson), JSON.stringify(who), false);
    storage.tab.write(keyOfLast(lesson), JSON.stringify(who));
    dialog.close();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const known = storage.read(keyOfName(lesson, id.value)) ?? "";
    start({ id: id.value.trim().toWellFormed(), name: name.value.trim().toWellFormed() || known });
  };
  const goOn = last && button({ class: "primary", onclick: () => start(last) }, `Go on as ${last.id}`);
  const form = h(
    "form",
    { onsubmit },
    goOn,
    h(
      "p",
      {},
      last ? "Or, if that is not you:" : "This is homework. Your work stays in this browser until you hand in.",
    ),
    h("label", {}, "Student id", id),
    lesson.steps.some(({ personal }) => personal) && h("p", { class: "help" }, OWN_POINTS),
    h("label", {}, "Name (optional)", name),
    button({ type: "submit", class: last ? "outlined" : "primary" }, "Start"),
  );
  const dialog = showDialog(lesson.title, form);
  dialog.id = "sign-in";
  (goOn ?? id).focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(student)));
}
