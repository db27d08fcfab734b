/** The Compare view: tabs that cover the wall. A tab exists, and works, only while it is shown. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { loadingNote, onDemand } from "../net/parts.js";
import { scene, session, watch } from "../state/store.js";
import { rememberWallView } from "./view.js";

/** @typedef {keyof typeof TITLES} TabName */

export const TITLES = {
  scoreboard: "Scoreboard",
  tuning: "Tuning",
  learning: "Learning curve",
  disagreement: "Disagreement",
  variance: "Variance",
};
const NAMES = /** @type {TabName[]} */ (Object.keys(TITLES));

/** @type {() => Promise<typeof import("./tabs.js") | null>} */
const loadTabs = onDemand("js/compare/tabs.js");

const toggle = button({ id: "compare-button", "aria-controls": "compare", "aria-pressed": false }, "Compare");
const tabs = NAMES.map((name) => button({ onclick: () => showCompare(name) }, TITLES[name]));
const body = h("div", { class: "compare-body scrolls", role: "group", tabindex: 0 });
const header = h(
  "header",
  {},
  h("h2", { class: "unseen" }, "Compare"),
  h("div", { class: "tabs", role: "group", "aria-label": "Comparison" }, ...tabs),
  iconButton("close", "Back to the wall (Esc)", close),
);
const view = h("section", { id: "compare", "aria-label": "Compare", hidden: true }, header, body);

/** The tab on show, and what ends it. @type {{tab: import("./types.js").Tab, life: AbortController} | null} */
let shown = null;
let viewOnShow = () => scene.view;
/** The tab that is shown, or was last. @type {TabName} */
let latest = "scoreboard";
let yielding = new AbortController();

/** Show one of the tabs, or with null the wall again. @param {TabName | null} name */
export function showCompare(name) {
  yielding.abort();
  yielding = new AbortController();
  if (name) yieldToTheWall(yielding.signal);
  if (shown && name === latest) return;
  if (!name && view.contains(document.activeElement)) toggle.focus();
  if (!shown) rememberWallView(viewOnShow());
  shown?.life.abort();
  const life = new AbortController();
  shown = name && { tab: { elements: [loadingNote()], result: () => null }, life };
  latest = name ?? latest;
  fill(set(body, { "data-tab": name, "aria-label": TITLES[latest] }), ...(shown?.tab.elements ?? []));
  for (const [i, tab] of tabs.entries()) set(tab, { "aria-pressed": NAMES[i] === name });
  set(toggle, { "aria-pressed": Boolean(name) });
  view.hidden = !name;
  set(document.documentElement, { "data-compare": name });
  part("stage").classList.toggle("comparing", Boolean(name));
  for (const covered of ["wall", "explanation"]) part(covered).inert = Boolean(name);
  if (name) build(name, life.signal);
}

/** @param {TabName} name @param {AbortSignal} signal */
async function build(name, signal) {
  const module = await loadTabs();
  if (!shown || signal.aborted) return;
  if (!module) return close();
  shown.tab = module.TABS[name](signal, close);
  fill(body, ...shown.tab.elements);
}

export const tabOnShow = () => shown && latest;

/** The tab on show and what it has found so far; null while the wall is on show. */
export const comparisonOnShow = () =>
  shown && { title: TITLES[latest], tabulated: latest === "scoreboard", result: shown.tab.result() };

export function toggleCompare() {
  showCompare(shown ? null : latest);
  if (shown) tabs[NAMES.indexOf(latest)].focus();
}

function close() {
  showCompare(null);
}

/** Whoever plays, steps or opens a panel wants to see it. @param {AbortSignal} signal */
function yieldToTheWall(signal) {
  const signs = () => [scene.look !== null, session.playing, scene.step];
  let before = signs();
  watch(
    signs,
    () => {
      const now = signs();
      const begun = now.some((sign, i) => sign !== before[i] && sign !== false && sign !== null);
      before = now;
      if (begun) close();
    },
    signal,
  );
}

/** @param {KeyboardEvent} event */
function closeOnEscape(event) {
  if (event.key !== "Escape" || !shown || session.gesturing) return;
  if (document.querySelector(":popover-open, dialog[open]")) return;
  event.preventDefault();
  close();
}

/** @param {typeof viewOnShow} wallView */
export function startCompare(wallView) {
  viewOnShow = wallView;
  toggle.addEventListener("click", toggleCompare);
  part("menus").append(toggle);
  part("explanation").after(view);
  // Ahead of the page's own Escape, which would act on the covered wall.
  document.addEventListener("keydown", closeOnEscape, { capture: true });
}
