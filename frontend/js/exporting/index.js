/** The Export menu. */

import { button, h, part, uniqueId } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../net/api.js";
import { nameOf } from "../state/panels.js";
import { chosenPanel, wallPanels } from "../state/scene.js";
import { scene, watch } from "../state/store.js";
import { pngOf, svgOf } from "./pictures.js";
import { textFile } from "./requests.js";
import { videoOf } from "./video.js";

/** @import {Panel, Scene} from "../state/types.js" */

/**
 * @typedef {object} Job
 * @property {Scene} scene as it was at the click, whatever is drawn meanwhile
 * @property {Panel[]} panels
 * @property {boolean} one whether it is for the chosen panel, and not the wall
 * @property {AbortSignal} signal
 * @property {(doing: string, share?: number) => void} report
 *
 * @typedef {{ending: string, content: Blob, notes?: string[]}} Made
 * @typedef {{title: string, about: string, one?: boolean, formats: Record<string, (job: Job) => Promise<Made>>}} Offer
 */

/** @type {Offer[]} */
const OFFERS = [
  { title: "The wall", about: "Every panel, on a 16:9 slide", formats: { PNG: pngOf, SVG: svgOf } },
  { title: "One panel", about: "", one: true, formats: { PNG: pngOf, SVG: svgOf, Video: videoOf } },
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
const opener = button({ id: "export-button", popovertarget: "export-menu" }, "Export");

/** @type {Job["report"]} */
function report(words, share) {
  if (doing.textContent !== words) doing.textContent = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/** @param {Offer} offer */
const panelsFor = ({ one }) => wallPanels(scene).filter(({ id }) => !one || id === scene.chosen);

/** @param {Offer} offer @param {string} format @param {HTMLElement} pressed */
async function run(offer, format, pressed) {
  if (running) return;
  running = new AbortController();
  const job = { scene, panels: panelsFor(offer), one: Boolean(offer.one), signal: running.signal, report };
  const title = `${scene.source.title} ${offer.one ? nameOf(job.panels[0]) : ""}`;
  showBusy(true);
  report("Preparing…");
  try {
    const { ending, content, notes = [] } = await offer.formats[format](job);
    job.signal.throwIfAborted();
    download(title, ending, content);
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
  opener.classList.toggle("working", busy);
  for (const element of part("export-menu").querySelectorAll(".offers button")) element.ariaDisabled = String(busy);
}

/** @param {Offer} offer */
function rowFor(offer) {
  const [id, about] = [uniqueId(), h("p", { class: "help" }, offer.about)];
  const buttons = Object.keys(offer.formats).map((format) =>
    button({ onclick: (event) => run(offer, format, event.currentTarget) }, format),
  );
  watch(
    () => [scene.points.length, scene.panels, scene.chosen, scene.wall],
    () => {
      const panel = chosenPanel(scene);
      if (offer.one) about.textContent = panel ? nameOf(panel) : "Add a model first";
      const lacksModel = panelsFor(offer).length === 0 && !offer.formats.CSV;
      for (const element of buttons) element.disabled = scene.points.length === 0 || lacksModel;
    },
  );
  return h(
    "div",
    { class: "export-row", role: "group", "aria-labelledby": id },
    h("div", {}, h("strong", { id }, offer.title), about),
    h("div", { class: "offers" }, ...buttons),
  );
}

export function startExporting() {
  const attributes = { id: "export-menu", class: "menu", popover: true, "aria-label": "Export" };
  part("menus").append(opener);
  part("top-bar").after(h("section", attributes, ...OFFERS.map(rowFor), progress));
}
