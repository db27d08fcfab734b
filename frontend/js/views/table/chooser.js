/** The dialog in which to find good axes: among the pairs of columns, or as principal components. */

import { showDialog } from "../../lib/dialog.js";
import { button, fill, h, set } from "../../lib/dom.js";
import { componentsTab } from "./components.js";
import { pairsTab } from "./pairs.js";

const TABS = {
  pairs: { title: "Pairs", build: pairsTab },
  components: { title: "Principal components", build: componentsTab },
};

/** @param {keyof typeof TABS} first */
export function showChooser(first) {
  if (document.querySelector("dialog.chooser")) return;
  const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
  const tabs = names.map((name) => button({ onclick: () => show(name) }, TABS[name].title));
  const body = h("div", { class: "body" });
  const dialog = showDialog("Which two columns?", body);
  dialog.className = "chooser";
  dialog.querySelector("h2")?.after(h("div", { class: "tabs", role: "group", "aria-label": "Kind of axes" }, ...tabs));
  let life = new AbortController();
  /** @param {keyof typeof TABS} name */
  const show = (name) => {
    life.abort();
    life = new AbortController();
    for (const [i, tab] of tabs.entries()) set(tab, { "aria-pressed": names[i] === name });
    fill(set(body, { "data-tab": name }), ...TABS[name].build(() => dialog.close(), life.signal));
  };
  dialog.addEventListener("close", () => life.abort());
  show(first);
  tabs[names.indexOf(first)].focus();
}
