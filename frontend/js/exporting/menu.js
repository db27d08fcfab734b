/** What the Export menu offers. It fills the menu when it is loaded. */

import { markedName } from "../compare/wording.js";
import { button, fill, h, part, uniqueId } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../net/api.js";
import { resultOf } from "../state/results.js";
import { chosenPanel, wallPanels } from "../state/scene.js";
import { scene, watch } from "../state/store.js";
import { viewOnShow } from "../views/wall.js";
import { offersOnShow } from "./on-show.js";
import { pngOf, svgOf } from "./pictures.js";
import { textFile, webPageOf } from "./requests.js";
import { videoOf } from "./video.js";

/** @import {Panel, Scene} from "../state/types.js" */

/**
 * @typedef {object} Job
 * @property {Scene} scene as it was at the click, whatever is drawn meanwhile, and with the view that was on show
 * @property {Panel[]} panels
 * @property {boolean} one whether it is for the chosen panel, and not the wall
 * @property {AbortSignal} signal
 * @property {(doing: string, share?: number) => void} report
 *
 * @typedef {{ending: string, content: Blob, notes?: string[], subject?: string | null}} Made
 *
 * @typedef {object} Offer
 * @property {string} title
 * @property {string | null} about null for the chosen panel's name
 * @property {string} [name] for the file, after the data's and the panel's
 * @property {boolean} [one]
 * @property {Record<string, (job: Job) => Promise<Made>>} formats
 */

/** @type {Offer[]} */
const OFFERS = [
  { title: "The wall", about: "Every panel, on a 16:9 slide", formats: { PNG: pngOf, SVG: svgOf } },
  { title: "One panel", about: null, one: true, formats: { PNG: pngOf, SVG: svgOf, Video: videoOf } },
  { title: "Its steps", about: "A web page that plays offline", one: true, formats: { HTML: webPageOf } },
  {
    title: "The points",
    about: "With each panel’s predictions",
    formats: { CSV: textFile("csv", ".csv", "text/csv") },
  },
  {
    title: "The code",
    about: "This wall in scikit-learn",
    formats: {
      Script: textFile("script", ".py", "text/x-python"),
      Notebook: textFile("notebook", ".ipynb", "application/x-ipynb+json"),
    },
  },
];

/** @type {AbortController | null} */
let running = null;
const doing = h("span", { role: "status" });
const bar = h("progress", { "aria-label": "Export" });
const cancel = button({ class: "link", onclick: () => running?.abort() }, "Cancel");
const progress = h("div", { class: "export-progress", hidden: true }, doing, cancel, bar);

/** @type {Job["report"]} */
function report(words, share) {
  fill(doing, words);
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/** @param {Offer} offer */
const panelsFor = ({ one }) => wallPanels(scene).filter(({ id }) => !one || id === scene.chosen);

/** @param {Offer} offer @param {string} format @param {HTMLElement} pressed */
async function run(offer, format, pressed) {
  if (running) return;
  running = new AbortController();
  const shown = { ...scene, view: viewOnShow() };
  const job = { scene: shown, panels: panelsFor(offer), one: Boolean(offer.one), signal: running.signal, report };
  const title = [scene.source.title, offer.one ? markedName(job.panels[0]) : "", offer.name];
  showBusy(true);
  report("Preparing…");
  try {
    const { ending, content, notes = [], subject } = await offer.formats[format](job);
    job.signal.throwIfAborted();
    download([...title, subject].join(" "), ending, content);
    if (notes.length) toast(notes.join(" "));
  } catch (error) {
    if (job.signal.aborted) return;
    toast(`Nothing was exported. ${/** @type {Error} */ (error).message}`);
    if (!(error instanceof Refusal)) throw error;
  } finally {
    running = null;
    if (cancel.matches(":focus")) pressed.focus();
    showBusy(false);
  }
}

/** The buttons are not disabled outright, which would take the keyboard's focus from them. @param {boolean} busy */
function showBusy(busy) {
  progress.hidden = !busy;
  part("export-button").classList.toggle("working", busy);
  for (const element of part("export-menu").querySelectorAll(".offers button")) element.ariaDisabled = String(busy);
}

/** @param {Offer} offer @param {AbortSignal} [signal] ends the row */
function rowFor(offer, signal) {
  const id = uniqueId();
  const about = h("p", { class: "help" });
  const buttons = Object.keys(offer.formats).map((format) =>
    button({ "aria-disabled": Boolean(running), onclick: (event) => run(offer, format, event.currentTarget) }, format),
  );
  const show = () => {
    const panel = chosenPanel(scene);
    fill(about, offer.about ?? (panel ? markedName(panel) : "Add a model first"));
    const lacksModel = panelsFor(offer).length === 0 && !offer.formats.CSV;
    for (const element of buttons) element.disabled = scene.points.length === 0 || lacksModel;
  };
  watch(() => [scene.points.length, scene.panels, scene.chosen, scene.wall], show, signal);
  return h(
    "div",
    { class: "export-row", role: "group", "aria-labelledby": id },
    h("div", {}, h("strong", { id }, offer.title), about),
    h("div", { class: "offers" }, ...buttons),
  );
}

/** The rows for what is on show, which are made anew while the menu is open. @param {HTMLElement} menu */
function rowsOnShow(menu) {
  const rows = h("div", { class: "on-show" });
  let life = new AbortController();
  let listed = "";
  const list = () => {
    const offers = offersOnShow();
    const titles = JSON.stringify(offers.map(({ title }) => title));
    if (titles === listed) return;
    listed = titles;
    life.abort();
    life = new AbortController();
    fill(rows, ...offers.map((offer) => rowFor(offer, life.signal)));
  };
  menu.addEventListener("beforetoggle", list);
  if (menu.matches(":popover-open")) list();
  // A tab's pictures may arrive after the menu was opened, and are laid out a frame later.
  watch(
    () => [resultOf(scene.chosen), scene.look],
    () => menu.matches(":popover-open") && requestAnimationFrame(list),
  );
  return rows;
}

fill(part("export-menu"), rowsOnShow(part("export-menu")), ...OFFERS.map((offer) => rowFor(offer)), progress);
