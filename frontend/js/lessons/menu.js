/** The Lessons menu: every lesson with the student's progress, and the ways to open or make another. */

import { chooseFile } from "../importing/chooser.js";
import { removeButton } from "../keeping/remove-button.js";
import { button, fill, h, part } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { showEditor } from "./editor/index.js";
import { jsonIn } from "./format.js";
import { listings, openHanded, openListed, telling } from "./library.js";
import { loadMarking } from "./marking/load.js";
import { forgetHanded, progressOf } from "./memory.js";
import { leave, run } from "./run.js";

/** @import {Listing} from "./library.js" */

const menu = part("lessons-menu");
const list = h("div", { class: "lesson-list", tabindex: -1 });
const tally = h("p", { class: "help" });

/** @param {() => unknown} action */
function closeAnd(action) {
  menu.hidePopover();
  return telling(action);
}

/** @param {string} id */
function remove(id) {
  if (run?.course.id === id) leave();
  forgetHanded(id);
  list.focus();
  showListings();
}

/** @param {Listing} listing @param {number} i */
function entry({ id, title, summary, steps, handed, homework }, i) {
  // Progress belongs to the browser, and a homework to whoever opens it.
  const { step, done } = homework ? { step: 0, done: false } : progressOf(id);
  const unfinished = step > 0 ? `Step ${Math.min(step + 1, steps)} of ${steps}` : count(steps, "step");
  const share = `--share: ${done ? 1 : step / steps}turn`;
  const sign = handed ? "★" : String(i + 1);
  const open = button(
    { class: "lesson-entry", "data-lesson": id, "data-done": done, onclick: () => closeAnd(() => openListed(id)) },
    h("span", { class: "ring", style: share, "aria-hidden": true }, done ? "✓" : sign),
    h("strong", {}, title),
    h("small", {}, homework ? "Homework" : done ? "Done" : unfinished),
    h("span", { class: "summary" }, summary),
  );
  const remover = removeButton(title, () => remove(id));
  return handed ? h("div", { class: "handed" }, open, remover) : open;
}

export async function showListings() {
  const all = await listings();
  const entries = all.map(entry);
  const groups = [...new Set(all.map(({ topic }) => topic))].map((topic) =>
    h("div", {}, h("h2", {}, topic), ...entries.filter((_, i) => all[i].topic === topic)),
  );
  fill(list, ...groups);
  const lessons = all.filter(({ homework }) => !homework);
  const done = lessons.filter(({ id }) => progressOf(id).done).length;
  fill(tally, `${done} of ${lessons.length} done. Your own drawing waits while you learn.`);
}

export function startMenu() {
  const take = (/** @type {File} */ file) => closeAnd(async () => openHanded(await jsonIn(file)));
  const open = button({ class: "outlined", onclick: () => chooseFile(".json", take) }, "Open a lesson file");
  const write = () => {
    leave();
    showEditor();
  };
  const make = button({ class: "outlined", onclick: () => closeAnd(write) }, "Make a lesson");
  const showMarking = async () => {
    leave();
    (await loadMarking())?.showMarking();
  };
  const mark = button({ class: "outlined", onclick: () => closeAnd(showMarking) }, "Mark homework");
  fill(menu, list, h("footer", {}, tally, open, make, mark));
}
