/** The Recent list: the scenes on the shelf, but for the one on show. */

import { scatter } from "../importing/scatter.js";
import { button, fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { scene } from "../state/store.js";
import { saveNow, slotOf, trouble } from "./autosave.js";
import * as shelf from "./shelf.js";

/** @param {number} time */
function when(time) {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString("en", today ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/** @param {(entry: shelf.Entry) => void} pick */
export function recentList(pick) {
  const element = h("ul", { class: "recent", tabindex: -1, "aria-label": "Recent" });

  /** Removing cannot be undone, so the button asks once more. @param {shelf.Entry} entry */
  const remover = (entry) => {
    const remove = () => {
      shelf.forget(entry, slotOf(scene).id);
      saveNow(); // There may be room now.
      element.focus();
      show();
    };
    const sure = button({ class: "sure", onclick: remove }, "Remove");
    const ask = iconButton("clear", `Remove ${entry.title}`, () => {
      ask.replaceWith(sure);
      sure.focus();
    });
    return ask;
  };

  /** @param {shelf.Entry} entry */
  const row = (entry) => {
    const about = h("small", {}, `${count(entry.size, "point")} · ${when(entry.saved)}`);
    const words = h("span", {}, h("span", {}, entry.title), about);
    const picture = scatter(entry.sketch, { width: 48, height: 36, radius: 1.2 });
    return h("li", {}, button({ class: "entry", onclick: () => pick(entry) }, picture, words), remover(entry));
  };

  function show() {
    const all = trouble === "blocked" ? [] : shelf.entries();
    const others = shelf.withoutCopies(all.filter(({ id, size }) => size > 0 && id !== slotOf(scene).id));
    const none = h("li", { class: "help" }, "Drawings that you clear or replace will be here.");
    fill(element, ...(others.length ? others.map(row) : [none]));
  }
  return { element, show };
}
