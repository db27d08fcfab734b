/** Share → Embed: choose what a reader gets, see it, and copy the iframe for a course page. */

import { showDialog } from "../lib/dialog.js";
import { button, fill, h, onResize, set } from "../lib/dom.js";
import { firstTool } from "../state/drawing.js";
import { applies, nameOf, valuesOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { wallPanels } from "../state/scene.js";
import { scene } from "../state/store.js";
import { controlsOf, storedEmbed } from "./embed-format.js";
import { pack } from "./link.js";
import { sceneOnShow } from "./opening.js";

/** @import {Panel} from "../state/types.js" */

const WIDTHS = { Laptop: 800, Phone: 360 };
const HEIGHT = 500;
/** Firefox opens no address of more than a million characters. */
const LONGEST_ADDRESS = 900_000;

const NO_PANEL = "Choose at least one panel.";
const TOO_BIG = "These points are too many for a snippet. Export has a web page that holds them.";
const LOCAL =
  "This server runs on your computer, so others cannot open the figure. Embed from a server that your readers can reach, or use Export → HTML, which needs none.";
const PLAIN_HTTP = "This server has no https, so the figure will show only in pages that have none either.";
const SERVED = "Paste it into your page’s HTML. It holds the points, and needs this server to be running.";

/** @param {string} label @param {boolean} checked */
function checkbox(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", {}, input, h("span", {}, label)) };
}

/** A panel, and under it the settings that now have an effect. @param {Panel} panel @param {boolean} checked */
function panelChoice(panel, checked) {
  const own = checkbox(nameOf(panel), checked);
  const settings = controlsOf(panel)
    .filter((control) => applies(control, valuesOf(panel)))
    .map(({ name, label, place }) => ({ name, place, ...checkbox(label, place === "panel") }));
  const group = { class: "settings", role: "group", "aria-label": `Controls of ${nameOf(panel)}`, hidden: !checked };
  /** @param {string} place */
  const placed = (place) => settings.filter((setting) => setting.place === place).map(({ element }) => element);
  const more = placed("more").length > 0 && h("details", {}, h("summary", {}, "More settings"), ...placed("more"));
  const list = h("div", group, ...placed("panel"), ...placed("main"), more);
  own.input.addEventListener("change", () => set(list, { hidden: !own.input.checked }));
  const controls = () => settings.filter(({ input }) => input.checked).map(({ name }) => name);
  return { panel, element: h("div", {}, own.element, list), isChosen: () => own.input.checked, controls };
}

/** The real figure at its real size, shrunk to the room there is. @param {AbortSignal} signal */
function preview(signal) {
  const screen = h("div", { class: "screen" });
  const sizes = Object.entries(WIDTHS).map(([name, width]) => button({ onclick: () => resize(width) }, name));
  let width = WIDTHS.Laptop;
  /** @param {number} wanted */
  const resize = (wanted) => {
    width = wanted;
    screen.style.setProperty("--width", `${width}px`);
    screen.style.setProperty("--scale", String(Math.min(screen.clientWidth / width, screen.clientHeight / HEIGHT)));
    for (const [i, one] of Object.values(WIDTHS).entries()) set(sizes[i], { "aria-pressed": one === width });
  };
  onResize(screen, () => resize(innerWidth < 640 ? WIDTHS.Phone : width), signal);
  const switcher = h("div", { class: "segments", role: "group", "aria-label": "Preview on" }, ...sizes);
  return {
    element: h("div", { class: "embed-preview" }, h("header", {}, h("h3", {}, "Preview"), switcher), screen),
    // A new frame each time, since a new address in the old one would add to the history.
    show: (/** @type {string} */ src) => fill(screen, src && h("iframe", { src, title: "Preview", height: HEIGHT })),
  };
}

/** The plots on screen may show more than the scene's view. A small figure keeps that margin only if points lie in it. */
function sceneToEmbed() {
  const shown = sceneOnShow();
  /** @param {import("../state/types.js").View} view */
  const pointsIn = ({ x, y }) => shown.points.filter((p) => x[0] <= p.x && p.x <= x[1] && y[0] <= p.y && p.y <= y[1]);
  return pointsIn(scene.view).length === pointsIn(shown.view).length ? scene : shown;
}

/** @param {string} src @param {string} title */
function snippetFor(src, title) {
  const size = { width: WIDTHS.Laptop, height: HEIGHT, style: "max-width: 100%; border: 0" };
  return h("iframe", { title, ...size, loading: "lazy", src }).outerHTML;
}

/** @param {boolean} isLocal whether only this computer can reach the server */
export function showEmbedDialog(isLocal) {
  const scene = sceneToEmbed();
  const life = new AbortController();
  const panels = wallPanels(scene).map((panel) => panelChoice(panel, panel.id === scene.chosen));
  const timeline = checkbox("Timeline", (resultOf(scene.chosen).fit?.reply.steps.length ?? 0) > 1);
  const drawing = checkbox("Drawing tools", firstTool() === "point");
  const figure = preview(life.signal);
  const snippet = h("input", { readonly: true, "aria-label": "Snippet" });
  snippet.addEventListener("focus", () => snippet.select());
  const copy = button({ class: "primary" }, "Copy snippet");
  const about = h("p", { class: "help", role: "status" });
  const advice = isLocal ? LOCAL : location.protocol === "http:" ? PLAIN_HTTP : SERVED;

  const write = async () => {
    const chosen = panels.filter(({ isChosen }) => isChosen());
    const shown = chosen.map(({ panel, controls }) => ({ id: panel.id, controls: controls() }));
    const embed = { scene, shown, timeline: timeline.input.checked, drawing: drawing.input.checked };
    const address = shown.length ? new URL(`embed.html#figure=${await pack(storedEmbed(embed))}`, location.href) : "";
    const src = String(address).length > LONGEST_ADDRESS ? "" : String(address);
    const title = `${chosen.map(({ panel }) => nameOf(panel, scene)).join(", ")} on ${scene.source.title}`;
    snippet.value = src && snippetFor(src, title);
    copy.disabled = !src;
    figure.show(src);
    fill(about, src ? advice : address ? TOO_BIG : NO_PANEL);
    fill(copy, "Copy snippet");
  };
  let writing = write();
  const onchange = () => {
    writing = writing.then(write);
  };
  copy.addEventListener("click", async () => {
    await writing;
    snippet.select();
    if (!document.execCommand("copy")) return void fill(about, "The snippet is selected: press Ctrl C.");
    fill(copy, "Copied").focus();
  });

  const choices = h(
    "div",
    { class: "embed-choices", onchange },
    h("h3", {}, "Readers get"),
    timeline.element,
    drawing.element,
    h("h3", {}, "Panels and their controls"),
    ...panels.map(({ element }) => element),
  );
  const result = h("footer", {}, h("div", {}, snippet, copy), about);
  const dialog = showDialog("Embed in a page", h("div", { class: "embed" }, choices, figure.element, result));
  dialog.addEventListener("close", () => life.abort());
}
