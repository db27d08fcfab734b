/** The Recent list: the scenes on the shelf, but for the one on show. */

import { button, fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { pointsThumbnail } from "../plot/thumbnail.js";
import { keyInUse } from "./autosave.js";
import { removeButton } from "./remove-button.js";
import * as shelf from "./shelf.js";
import { isHeld } from "./storage.js";

/** @param {number} time */
function when(time) {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString("en", today ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/** @param {(entry: shelf.Entry) => void} pick */
export function recentList(pick) {
  const element = h("ul", { class: "recent", tabindex: -1, "aria-label": "Recent" });

  /** @param {shelf.Entry} entry */
  function remove(entry) {
    shelf.forget(entry, keyInUse());
    element.focus();
    queueMicrotask(show); // By then, what waited for room is stored.
  }

  /** @param {shelf.Entry} entry */
  function row(entry) {
    const { key, title, classes, size, models, saved, sketch } = entry;
    const name = h("span", {}, title, classes.length > 1 && h("small", {}, ` · ${classes.join(", ")}`));
    const time = isHeld(key) ? h("strong", { class: "unsaved" }, "only in this tab") : when(saved);
    const about = h("small", {}, `${count(size, "point")} · ${count(models, "model")} · `, time);
    const picture = pointsThumbnail(sketch, { width: 48, height: 36 });
    const open = button({ class: "entry", onclick: () => pick(entry) }, picture, h("span", {}, name, about));
    const remover = removeButton(title, () => remove(entry));
    return h("li", {}, open, remover);
  }

  function show() {
    const others = shelf.entries().filter(({ key, size, arranged }) => key !== keyInUse() && (size > 0 || arranged));
    const none = h("li", { class: "help" }, "Drawings that you clear or replace will be here.");
    fill(element, ...(others.length ? shelf.withoutCopies(others).map(row) : [none]));
  }
  return { element, show };
}
