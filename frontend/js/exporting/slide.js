/** Drawing a slide: its title and legend, its panels and a caption. The same code paints pixels and writes SVG. */

import { markedName } from "../compare/wording.js";
import { drawOverlays, NOISE } from "../layers/overlays.js";
import { count } from "../lib/format.js";
import { LIGHT } from "../lib/theme.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { widthOf, within, wrapped } from "../plot/text.js";
import { headline } from "../state/figures.js";
import { EDGE, LINE, TOP } from "./layout.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Pen, Type} from "../plot/pen.js" */
/** @import {Fit, Mark, Panel, Scene, Task} from "../state/types.js" */
/** @import {Layout} from "./layout.js" */

/**
 * A pen that can also put the axes with their corner at x, y, and `draw` inside them.
 * @typedef {Pen & {plot: (x: number, y: number, margin: {l: number, t: number}, frame: Frame, draw: () => void) => void}} Sheet
 *
 * @typedef {object} Shown
 * @property {Panel} panel
 * @property {Fit | null} fit
 * @property {Mark[]} [marks] in place of the fit's own
 * @property {string} [refusal] why there is no fit
 */

export const INK = /** @type {const} */ ({ color: LIGHT.ink, align: "left" });
export const MUTED = /** @type {const} */ ({ color: LIGHT.muted, align: "left" });

/** Lines of text, one under another from `top`. @param {Pen} pen @param {number} x @param {number} top @param {string[]} lines @param {Type} type */
export function drawLines(pen, x, top, lines, type) {
  for (const [i, line] of lines.entries()) pen.text(x, top + (i + 0.5) * LINE * type.size, line, type);
}

/** @param {Sheet} sheet @param {Layout} layout @param {Scene} scene @param {Shown[]} shown @param {string} [caption] */
export function drawSlide(sheet, layout, scene, shown, caption = "") {
  const { width, height } = layout.size;
  const tasks = shown.map(({ panel }) => panel.task);
  const noisy = shown.some(({ fit }) => fit?.reply.task === "clustering" && fit.reply.predictions.includes(NOISE));
  // A picture may make points hollow for a reason of its own, and then they are not the test points.
  const hollowed = shown.some(({ fit }) => fit?.reply.boundary.marks.some((mark) => mark.hollow));
  const keys = keysOf(scene, tasks, noisy).filter(({ hollow }) => !(hollow && hollowed));
  drawPaper(sheet, layout.size, titleOf(scene), keys);
  const heads = shown.map(({ panel, fit }) => headOf(markedName(panel, scene), fit));
  const stacked = !heads.every((head) => fitsOneLine(head, layout));
  for (const [i, each] of shown.entries()) {
    drawHead(sheet, layout, layout.corners[i], heads[i], stacked);
    drawPlot(sheet, layout, layout.corners[i], scene, each);
  }
  const room = width - 2 * EDGE;
  if (!layout.titles) drawAxisNames(sheet, layout, scene);
  const size = wrapped(caption, 20, room).length > 2 ? 15 : 20;
  if (caption) drawLines(sheet, EDGE, height - 70, wrapped(caption, size, room), { ...INK, size });
}

/** Once, under all the plots. @param {Pen} pen @param {Layout} layout @param {Scene} scene */
function drawAxisNames(pen, { size: { width }, foot }, { axes }) {
  const type = { ...MUTED, size: 14 };
  const x = within(`x: ${axes.x.name}`, type.size, width / 2 - 2 * EDGE);
  const y = within(`y: ${axes.y.name}`, type.size, width / 2 - 2 * EDGE);
  pen.text(width / 2 - EDGE / 2, foot, x, { ...type, align: "right" });
  pen.text(width / 2 + EDGE / 2, foot, y, type);
}

/** @param {Scene} scene */
export const titleOf = ({ source, points }) => `${source.title} · ${count(points.length, "point")}`;

/** The white ground, the title and the legend. @param {Pen} pen @param {{width: number, height: number}} size @param {string} title @param {ReturnType<typeof keysOf>} keys */
export function drawPaper(pen, { width, height }, title, keys) {
  pen.rect(0, 0, width, height, { color: LIGHT.paper });
  const room = keys.length ? 0.48 * width : width - 2 * EDGE;
  /** @param {number} size */
  const fits = (size) => wrapped(title, size, room).length * LINE * size <= TOP - 10;
  const size = [24, 18, 15, 13].find(fits) ?? 11;
  const lines = wrapped(title, size, room).map((line) => within(line, size, room));
  drawLines(pen, EDGE, (TOP - lines.length * LINE * size) / 2, lines, { ...INK, size });
  drawLegend(pen, keys, EDGE + Math.min(widthOf(title, size), room) + 40, width - EDGE);
}

/** What the points' shapes and colours mean. @param {Scene} scene @param {Task[]} tasks */
export function keysOf({ points, classes }, tasks, noisy = false) {
  /** @param {string} name @param {number} shape @param {string} color */
  const key = (name, shape, color, hollow = false) => ({ name, shape, color, hollow });
  const labels = tasks.includes("classification") ? [...new Set(points.map(({ label }) => label))] : [];
  const keys = labels.sort((a, b) => a - b).map((label) => key(classes[label], label, LIGHT.classes[label]));
  if (tasks.includes("anomaly")) keys.push(key("inlier", 0, LIGHT.plain), key("outlier", 6, LIGHT.accent));
  if (noisy) keys.push(key("noise", 6, LIGHT.neutral));
  if (points.some(({ test }) => test)) keys.push(key("test point", 0, LIGHT.muted, true));
  return keys;
}

/** The fewest rows that hold the keys, up to three, in ever smaller type. @param {ReturnType<typeof keysOf>} keys @param {number} room */
function legendRows(keys, room) {
  const ways = [18, 15, 13].map((size, i) => {
    const each = Math.ceil(keys.length / (i + 1));
    const rows = Array.from({ length: i + 1 }, (_, row) => keys.slice(row * each, (row + 1) * each));
    const widths = rows.map((row) => row.reduce((sum, { name }) => sum + widthOf(name, size) + 2.3 * size, 0));
    return { size, rows, fits: widths.map((width) => width <= room) };
  });
  return ways.find(({ fits }) => fits.every(Boolean)) ?? ways[2];
}

/** Set flush right. @param {Pen} sheet @param {ReturnType<typeof keysOf>} keys @param {number} left @param {number} right */
function drawLegend(sheet, keys, left, right) {
  const { size, rows, fits } = legendRows(keys, right - left);
  for (const [i, row] of rows.entries()) {
    const y = TOP / 2 + 1.4 * size * (i - (rows.length - 1) / 2);
    let x = right;
    for (const { name, ...marker } of row.toReversed()) {
      const text = fits[i] ? name : within(name, size, (right - left) / row.length - 2.3 * size);
      x -= widthOf(text, size);
      sheet.text(x, y, text, { ...INK, size });
      sheet.marker(x - 0.75 * size, y, { ...marker, paper: LIGHT.paper, radius: 0.38 * size, alpha: 1 });
      x -= 2.3 * size;
    }
  }
}

/** Where a fit stands on its timeline; empty if it is shown finished. @param {Fit} fit */
export const stepInWords = ({ step, reply }) =>
  step === null || reply.step === null ? "" : `step ${reply.step + 1} of ${reply.steps.length}`;

/** @typedef {{name: string, figures: string}} Head */

/** @param {string} model @param {Fit | null} fit @returns {Head} */
function headOf(model, fit) {
  const subject = fit?.reply.subject;
  const name = subject ? `${model} · ${subject}` : model;
  // The scores are the whole model's, and say nothing of a part of it.
  const scores = fit && !subject ? headline(fit.reply).map(({ label, value }) => `${label} ${value}`) : [];
  const figures = [fit && stepInWords(fit), ...scores].filter(Boolean).join(" · ");
  return { name, figures };
}

/** @param {Head} head @param {Layout} layout */
const fitsOneLine = ({ name, figures }, { type, frame }) =>
  widthOf(name, 1.3 * type) + type + widthOf(figures, 1.1 * type) <= frame.width;

/** @param {Sheet} sheet @param {Layout} layout @param {{x: number, y: number}} corner @param {Head} words @param {boolean} stacked */
function drawHead(sheet, { type, head, margin, frame }, { x, y }, { name, figures }, stacked) {
  const size = 1.1 * type;
  const left = x + margin.l;
  const foot = y + head - 0.15 * type;
  if (!stacked) {
    sheet.text(left, foot - type, name, { ...INK, size: 1.3 * type });
    sheet.text(left + frame.width, foot - type, figures, { ...MUTED, size, align: "right" });
    return;
  }
  const lines = wrapped(name, size, frame.width);
  drawLines(sheet, left, foot - LINE * (lines.length * size + type), lines, { ...INK, size });
  drawLines(sheet, left, foot - LINE * type, [figures], { ...MUTED, size: type });
}

/** @param {Sheet} sheet @param {Layout} layout @param {{x: number, y: number}} corner @param {Scene} scene @param {Shown} shown */
function drawPlot(sheet, { head, margin, frame, type, corners }, { x, y }, scene, { panel, fit, marks, refusal }) {
  const stage = stageFor(sheet, frame, scene, fit?.reply, { theme: LIGHT, presenting: corners.length === 1 });
  sheet.plot(x, y + head, margin, frame, () => {
    drawStill(stage, marks ?? fit?.reply.boundary.marks ?? [], scene.points, panel.task, fit);
    drawOverlays(stage, fit?.reply.subject ? { ...scene, mistakes: false } : scene, fit);
    if (!refusal) return;
    const lines = wrapped(refusal, type, frame.width - type);
    drawLines(sheet, type / 2, type / 2, lines, { ...MUTED, size: type, halo: LIGHT.paper });
  });
}
