/** Drawing a slide: its title and legend, its panels and a caption. The same code paints pixels and writes SVG. */

import { drawOverlays } from "../layers/overlays.js";
import { count } from "../lib/format.js";
import { LIGHT } from "../lib/theme.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { headline } from "../state/figures.js";
import { nameOf } from "../state/panels.js";
import { EDGE, TOP } from "./layout.js";
import { twoLines, widthOf, within } from "./text.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Pen} from "../plot/pen.js" */
/** @import {Fit, Mark, Panel, Scene} from "../state/types.js" */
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

const INK = /** @type {const} */ ({ color: LIGHT.ink, align: "left" });
const MUTED = /** @type {const} */ ({ color: LIGHT.muted, align: "left" });

/** @param {Sheet} sheet @param {Layout} layout @param {Scene} scene @param {Shown[]} shown @param {string} [caption] */
export function drawSlide(sheet, layout, scene, shown, caption) {
  const { width, height } = layout.size;
  sheet.rect(0, 0, width, height, { color: LIGHT.paper });
  const title = within(`${scene.source.title} · ${count(scene.points.length, "point")}`, 24, 0.42 * width);
  sheet.text(EDGE, TOP / 2, title, { ...INK, size: 24 });
  drawLegend(sheet, keysOf(scene, shown), EDGE + widthOf(title, 24) + 40, width - EDGE);
  for (const [i, each] of shown.entries()) {
    drawHead(sheet, layout, layout.corners[i], nameOf(each.panel, scene), each.fit);
    drawPlot(sheet, layout, layout.corners[i], scene, each);
  }
  for (const [i, line] of twoLines(caption ?? "", 20, width - 2 * EDGE).entries()) {
    if (line) sheet.text(EDGE, height - 56 + 27 * i, line, { ...INK, size: 20 });
  }
}

/** What the points' shapes and colours mean. @param {Scene} scene @param {Shown[]} shown */
function keysOf({ points, classes }, shown) {
  /** @param {string} name @param {number} shape @param {string} color */
  const key = (name, shape, color, hollow = false) => ({ name, shape, color, hollow });
  const tasks = shown.map(({ panel }) => panel.task);
  const labels = tasks.includes("classification") ? [...new Set(points.map(({ label }) => label))] : [];
  const keys = labels.sort((a, b) => a - b).map((label) => key(classes[label], label, LIGHT.classes[label]));
  if (tasks.includes("anomaly")) keys.push(key("inlier", 0, LIGHT.plain), key("outlier", 6, LIGHT.accent));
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

/** Set flush right. @param {Sheet} sheet @param {ReturnType<typeof keysOf>} keys @param {number} left @param {number} right */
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

/** @param {Sheet} sheet @param {Layout} layout @param {{x: number, y: number}} corner @param {string} name @param {Fit | null} fit */
function drawHead(sheet, { type, head, margin, frame }, { x, y }, name, fit) {
  const figures = fit ? headline(fit.reply).map(({ label, value }) => `${label} ${value}`) : [];
  if (fit && fit.step !== null && fit.reply.step !== null)
    figures.unshift(`step ${fit.reply.step + 1} of ${fit.reply.steps.length}`);
  const [scores, size] = [figures.join(" · "), 1.1 * type];
  const [left, middle, room] = [x + margin.l, y + head / 2, frame.width - widthOf(scores, size) - type];
  // A long name is what tells twins apart, so it takes a line of its own before it is cut short.
  if (widthOf(name, 1.3 * type) <= room) {
    sheet.text(left, middle, name, { ...INK, size: 1.3 * type });
    sheet.text(left + frame.width, middle, scores, { ...MUTED, size, align: "right" });
  } else {
    sheet.text(left, middle - 0.85 * type, within(name, size, frame.width), { ...INK, size });
    sheet.text(left, middle + 0.4 * type, scores, { ...MUTED, size: type });
  }
}

/** @param {Sheet} sheet @param {Layout} layout @param {{x: number, y: number}} corner @param {Scene} scene @param {Shown} shown */
function drawPlot(sheet, { head, margin, frame, type, corners }, { x, y }, scene, { panel, fit, marks, refusal }) {
  const stage = stageFor(sheet, frame, scene, fit?.reply, { theme: LIGHT, presenting: corners.length === 1 });
  sheet.plot(x, y + head, margin, frame, () => {
    drawStill(stage, marks ?? fit?.reply.boundary.marks ?? [], scene.points, panel.task, fit);
    drawOverlays(stage, scene, fit);
    for (const [i, line] of twoLines(refusal ?? "", type, frame.width - type).entries()) {
      if (line) sheet.text(type / 2, (1 + 1.3 * i) * type, line, { ...MUTED, size: type, halo: LIGHT.paper });
    }
  });
}
