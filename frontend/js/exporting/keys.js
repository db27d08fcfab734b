/** What each line and colour of a saved figure means, since it must do without the page around it. */

import { drawMarks } from "../layers/index.js";
import { LIGHT } from "../lib/theme.js";
import { Frame } from "../plot/frame.js";
import { stageFor } from "../plot/stage.js";
import { inRows, widthOf, wrapped } from "../plot/text.js";
import { LINE } from "./layout.js";
import { PLAIN } from "./page.js";
import { drawLines } from "./slide.js";

/** @import {Fit, Mark, Task} from "../state/types.js" */
/** @import {Content} from "./page.js" */
/** @import {SvgSheet} from "./svg-sheet.js" */
/** @typedef {{text: string, draw: (pen: SvgSheet) => void}} Sign its swatch is drawn from 0, 0 */
/** @typedef {{model: string, fit: Fit, marks: Mark[]}} Drawn those of a fit's marks that are in the picture */

const TYPE = 16;
const WIDTH = 34;
const HEIGHT = LINE * TYPE;
const INDENT = WIDTH + 10;
const GAP = { across: 28, down: 10 };
const SWATCH = new Frame({ x: [0, 1], y: [0, 1] }, false, WIDTH, HEIGHT);
const [X, Y] = [WIDTH / 2, HEIGHT / 2];

/** The words for a mark, by its style or else its kind: of one model, of one task, or of any. @type {Record<string, string>} */
const MEANINGS = {
  boundary: "Decision boundary",
  "clustering boundary": "Border between clusters",
  "anomaly boundary": "Outliers lie outside",
  "regression fit": "Prediction",
  faint: "One member’s prediction",
  split: "A split of the tree",
  margin: "Edge of the margin",
  "regression margin": "Edge of the ε-tube",
  support: "Support vector",
  validation: "Validation point",
  "clustering centres": "Centre of a cluster",
  "anomaly centres": "Centre of the ball",
  "anomaly accent": "Radius",
  "gaussian_mixture link": "One standard deviation",
  "gaussian_mixture fit": "Two standard deviations",
  "dbscan accent": "Within ε of a point",
  "dbscan links": "Reached from a core point",
  "agglomerative links": "A merge",
};

/** A key of the Disagreement map, as the page draws it. @param {import("../compare/legend.js").Key} key @returns {Sign} */
export const mapSign = ({ kind, text, color, shape, tag }) => ({
  text,
  draw(pen) {
    const ink = color(LIGHT);
    if (kind === "border") pen.stroke([0, Y, WIDTH, Y], { color: ink, width: 2 });
    else if (kind === "curve") pen.stroke([0, HEIGHT - 2, WIDTH, HEIGHT - 2], { color: ink, width: 3 });
    else if (kind !== "test") {
      pen.rect(0, 0, WIDTH, HEIGHT, { color: ink, alpha: kind === "disputed" ? 0.35 : 0.16 });
      pen.stroke([0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT, 0, 0], { color: LIGHT.plain, width: 1 });
    }
    if (kind === "disputed") {
      const strokes = [0, 6, 12].flatMap((left) => [left, HEIGHT, left + HEIGHT, 0, NaN, NaN]);
      pen.stroke(strokes, { color: LIGHT.muted, width: 1 });
    }
    if (tag) pen.text(X, Y - 2, tag, { color: LIGHT.ink, size: TYPE });
    if (shape === undefined) return;
    pen.marker(X, Y, { shape, color: ink, paper: LIGHT.paper, radius: 6, hollow: kind === "test", alpha: 1 });
  },
});

/** The upright line on a chart. @param {string} text @returns {Sign} */
export const currentSign = (text) => ({
  text,
  draw: (pen) => pen.stroke([X, 0, X, HEIGHT], { color: LIGHT.accent, width: 2 }),
});

/** What a chart of scores has besides its curves. @param {import("../blocks/chart.js").Chart} chart @returns {Sign[]} */
export function scoreSigns({ series, floor = -Infinity }) {
  const [color] = LIGHT.curves;
  const marker = { color, paper: LIGHT.paper, hollow: false, alpha: 1 };
  /** @type {Sign[]} */
  const signs = [];
  if (series.some(({ spread }) => spread)) {
    signs.push({
      text: "Mean of five folds, and their spread",
      draw(pen) {
        const caps = [1, HEIGHT - 1].flatMap((y) => [X - 4, y, X + 4, y, NaN, NaN]);
        pen.stroke([...caps, X, 1, X, HEIGHT - 1], { color, width: 1 });
        pen.marker(X, Y, { ...marker, shape: 0, radius: 4 });
      },
    });
  }
  if (series.some(({ y }) => y.some((value) => value !== null && value < floor))) {
    signs.push({ text: "Below the chart", draw: (pen) => pen.marker(X, Y, { ...marker, shape: 4, radius: 7 }) });
  }
  return signs;
}

/** Stripes of these colours. @param {string} text @param {string[]} colors @param {number} alpha @returns {Sign} */
const colorSign = (text, colors, alpha) => ({
  text,
  draw(pen) {
    const each = WIDTH / colors.length;
    for (const [i, color] of colors.entries()) pen.rect(i * each, 2, (i + 1) * each, HEIGHT - 2, { color, alpha });
  },
});

/** @param {Fit} fit @returns {Sign[]} */
function colorSigns({ reply: { task, classes }, scene }) {
  if (task === "clustering") return [colorSign("A colour for each cluster", LIGHT.clusters.slice(0, 3), 0.8)];
  const colors = classes.slice(0, 3).map((name) => LIGHT.classes[scene.classes.indexOf(name)]);
  return task === "classification" ? [colorSign("Predicted class", colors, 0.25)] : [];
}

/** A small sample of a mark, drawn by its own layer. @param {string} text @param {Task} task @param {Mark} mark @returns {Sign} */
function markSign(text, task, mark) {
  const across = [0, 0.5, 1, 0.5];
  const sample = {
    ...mark,
    path: across,
    at: mark.kind === "links" ? across : [0.5, 0.5],
    color: Array.isArray(mark.color) ? [0] : mark.color,
    scale: null,
    size: null,
  };
  return {
    text,
    draw(pen) {
      const reply = { task, classes: [], boundary: { view: SWATCH } };
      const stage = stageFor(pen, SWATCH, { classes: [], points: [] }, reply, { theme: LIGHT, presenting: false });
      for (const level of /** @type {const} */ (["under", "over"]))
        drawMarks({ ...stage, weight: 1.1, radius: 4 }, [sample], level);
    },
  };
}

/** For the pictures of models, each sign once. @param {Drawn[]} pictures @returns {Sign[]} */
export function modelSigns(pictures) {
  const signs = pictures.flatMap(({ model, fit, marks }) => {
    const { task } = fit.reply;
    const meant = marks.flatMap((mark) => {
      const name = mark.style ?? mark.kind;
      const text = MEANINGS[`${model} ${name}`] ?? MEANINGS[`${task} ${name}`] ?? MEANINGS[name];
      return text && (mark.path ?? mark.at).length > 0 ? markSign(text, task, mark) : [];
    });
    return [...colorSigns(fit), ...meant];
  });
  return signs.filter(({ text }, i) => signs.findIndex((other) => other.text === text) === i);
}

/** The signs in rows of at most this width, or in one column. @param {Sign[]} signs @param {number} width @returns {Content} */
export function keyOf(signs, width, { column = false } = {}) {
  const items = signs.map(({ text, draw }) => {
    const lines = wrapped(text, TYPE, width - INDENT, PLAIN.weight);
    return { draw, lines, wide: INDENT + Math.max(...lines.map((line) => widthOf(line, TYPE, PLAIN.weight))) };
  });
  const rows = inRows(items, (row) => row.reduce((sum, { wide }) => sum + wide + GAP.across, 0), column ? 0 : width);
  const heights = rows.map((row) => GAP.down + HEIGHT * Math.max(...row.map(({ lines }) => lines.length)));
  return {
    width,
    height: heights.reduce((sum, height) => sum + height, 0),
    draw(sheet, x, y) {
      let top = y + GAP.down;
      for (const [i, row] of rows.entries()) {
        let left = x;
        for (const { draw, lines, wide } of row) {
          sheet.inset(left, top, SWATCH, () => draw(sheet));
          drawLines(sheet, left + INDENT, top, lines, { ...PLAIN, size: TYPE });
          left += wide + GAP.across;
        }
        top += heights[i];
      }
    },
  };
}

/** @param {Content} content @param {Sign[]} signs @returns {Content} */
export function withKeyBelow(content, signs) {
  const key = keyOf(signs, content.width);
  return {
    ...content,
    height: content.height + key.height + (signs.length ? GAP.down : 0),
    draw(sheet, x, y) {
      content.draw(sheet, x, y);
      key.draw(sheet, x, y + content.height);
    },
  };
}
