/** Compare's curves and plots, each with its key, as the content of a picture. */

import { picturesIn } from "../blocks/pictures.js";
import { NOISE } from "../layers/overlays.js";
import { LIGHT } from "../lib/theme.js";
import { marginsFor } from "../plot/axes.js";
import { Frame } from "../plot/frame.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { wrapped } from "../plot/text.js";
import { currentSign, keyOf, mapSign, modelSigns, scoreSigns, withKeyBelow } from "./keys.js";
import { axesOf, LINE } from "./layout.js";
import { contentOf, PLAIN, sideBySide } from "./page.js";
import { drawLines, INK, keysOf } from "./slide.js";

/** @import {Curves, Plots, Plotted} from "../compare/types.js" */
/** @import {Scene} from "../state/types.js" */
/** @import {Content} from "./page.js" */

const TYPE = 16;
const LINE_HEIGHT = LINE * TYPE;
const PLOT_AREA = 600 * 450;
const PREVIEW_AREA = 420 * 400;
const GAP = 24;
const KEY_WIDTH = 300;

/**
 * @param {Scene} scene
 * @param {Plotted[]} plots
 * @param {number} area of each, in pixels
 * @param {number} pointScale
 * @returns {Promise<Content>}
 */
async function rowOfPlots(scene, plots, area, pointScale = 1) {
  // The replies were made for the frame on screen, so the picture keeps its view and its shape.
  const onScreen = plots[0].frame;
  const scale = Math.sqrt(area / (onScreen.width * onScreen.height));
  const frame = new Frame(onScreen, false, Math.round(scale * onScreen.width), Math.round(scale * onScreen.height));
  const margin = marginsFor(scene, TYPE);
  const names = plots.map(({ name }) => wrapped(name, TYPE, frame.width));
  const texts = plots.map(({ text }) => (text ? wrapped(text, TYPE, frame.width) : []));
  /** @param {string[][]} all */
  const tallest = (all) => LINE_HEIGHT * Math.max(...all.map((lines) => lines.length));
  const head = Math.ceil(tallest(names)) + 6;
  const foot = head + margin.t + frame.height + margin.b + 6;
  const wide = margin.l + frame.width + margin.r + GAP;
  return {
    width: plots.length * wide - GAP,
    height: foot + tallest(texts),
    axes: await axesOf(scene, { frame, type: TYPE }),
    draw(sheet, x, y) {
      for (const [i, { fit, task }] of plots.entries()) {
        const left = x + i * wide;
        const stage = stageFor(sheet, frame, scene, fit.reply, { theme: LIGHT, presenting: false });
        stage.radius *= pointScale;
        drawLines(sheet, left + margin.l, y, names[i], { ...INK, size: TYPE });
        sheet.plot(left, y + head, margin, frame, () =>
          drawStill(stage, fit.reply.boundary.marks, scene.points, task, fit),
        );
        drawLines(sheet, left + margin.l, y + foot, texts[i], { ...PLAIN, size: TYPE });
      }
    },
  };
}

/** The Disagreement map, or the Variance tab's two plots. @param {Scene} scene @param {Plots} result @returns {Promise<Content>} */
export async function comparedPlots(scene, { plots, keys }) {
  if (keys.length > 0) {
    return sideBySide(await rowOfPlots(scene, plots, PLOT_AREA), keyOf(keys.map(mapSign), KEY_WIDTH, { column: true }));
  }
  // Here the lines are the subject, and the points their background, with no outlier marked.
  const tasks = plots.map(({ task }) => task).filter((task) => task !== "anomaly");
  return { ...(await rowOfPlots(scene, plots, PLOT_AREA, 0.65)), keys: keysOf(scene, tasks) };
}

/** The learning curves, or the tuning curves beside the model as it is set. @param {Scene} scene @param {Curves} result @returns {Promise<Content>} */
export async function comparedCurves(scene, { chart, element, setting }) {
  const curves = await contentOf(picturesIn(element)[0]);
  const signs = [...(setting && chart.current !== null ? [currentSign(setting.words)] : []), ...scoreSigns(chart)];
  if (!setting?.plots.length) return withKeyBelow(curves, signs);
  const [{ fit, task }] = setting.plots;
  const both = sideBySide(curves, await rowOfPlots(scene, setting.plots, PREVIEW_AREA));
  const keys = keysOf(scene, [task], task === "clustering" && fit.reply.predictions.includes(NOISE));
  const drawn = { model: setting.model, fit, marks: fit.reply.boundary.marks };
  return withKeyBelow({ ...both, keys }, [...signs, ...modelSigns([drawn])]);
}
