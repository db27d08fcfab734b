/** The Lessons menu: every lesson with the student's progress, and the ways to open or make another. */

import { button, fill, h, part } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { showEditor } from "./editor/index.js";
import { fileButton } from "./file-button.js";
import { jsonIn } from "./format.js";
import { HANDED_IN, listings, openHandedIn, openListed, telling } from "./library.js";
import { progressOf } from "./memory.js";
import { leave } from "./run.js";

/** @import {Listing} from "./library.js" */

const menu = h("section", { id: "lessons-menu", class: "menu", popover: true, "aria-label": "Lessons" });

/** @param {() => unknown} action */
function closeAnd(action) {
  menu.hidePopover();
  return telling(action);
}

/** @param {Listing} listing @param {number} i */
function entry({ id, title, summary, steps }, i) {
  const { step, done } = progressOf(id);
  const state = done ? "Done" : step > 0 ? `Step ${Math.min(step + 1, steps)} of ${steps}` : count(steps, "step");
  const share = `--share: ${done ? 1 : step / steps}turn`;
  const sign = done ? "✓" : id === HANDED_IN ? "★" : String(i + 1);
  return button(
    { class: "lesson-entry", "data-lesson": id, "data-done": done, onclick: () => closeAnd(() => openListed(id)) },
    h("span", { class: "ring", style: share, "aria-hidden": true }, sign),
    h("strong", {}, title),
    h("small", {}, state),
    h("span", { class: "summary" }, summary),
  );
}

/** @param {HTMLElement} list @param {HTMLElement} tally */
async function showListings(list, tally) {
  const all = await listings();
  const entries = all.map(entry);
  const groups = [...new Set(all.map(({ topic }) => topic))].map((topic) =>
    h("div", {}, h("h2", {}, topic), ...entries.filter((_, i) => all[i].topic === topic)),
  );
  fill(list, ...groups);
  const done = all.filter(({ id }) => progressOf(id).done).length;
  tally.textContent = `${done} of ${all.length} done. Your own drawing waits while you learn.`;
}

export function startMenu() {
  const [list, tally] = [h("div", { class: "lesson-list" }), h("p", { class: "help" })];
  const open = fileButton("Open a lesson file", (file) => closeAnd(async () => openHandedIn(await jsonIn(file))));
  const write = () => {
    leave();
    showEditor();
  };
  const make = button({ class: "outlined", onclick: () => closeAnd(write) }, "Make a lesson");
  fill(menu, list, h("footer", {}, tally, open, make));
  menu.addEventListener("beforetoggle", (event) => {
    if (event.newState === "open") telling(() => showListings(list, tally));
  });
  part("menus").append(button({ id: "lessons-button", popovertarget: menu.id }, "Lessons"));
  part("top-bar").after(menu);
}
