/** The Disagreement map with its key, or the Variance tab's two plots, as the content of a picture. */

import { LIGHT } from "../lib/theme.js";
import { marginsFor } from "../plot/axes.js";
import { Frame } from "../plot/frame.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { wrapped } from "../plot/text.js";
import { axesOf, LINE } from "./layout.js";
import { PLAIN } from "./page.js";
import { drawLines, INK, keysOf } from "./slide.js";

/** @import {Key} from "../compare/legend.js" */
/** @import {Plots} from "../compare/types.js" */
/** @import {Pen} from "../plot/pen.js" */
/** @import {Scene} from "../state/types.js" */

const TYPE = 16;
const LINE_HEIGHT = LINE * TYPE;
const PLOT_AREA = 600 * 450;
const GAP = 24;
const KEY = { width: 300, swatch: 34, indent: 46, gap: 12 };

/** @param {Pen} pen @param {number} left @param {number} top @param {Key} key */
function drawSwatch(pen, left, top, { kind, color, shape, tag }) {
  const ink = color(LIGHT);
  const right = left + KEY.swatch;
  const bottom = top + LINE_HEIGHT;
  const x = (left + right) / 2;
  const y = (top + bottom) / 2;
  if (kind === "border") pen.stroke([left, y, right, y], { color: ink, width: 2 });
  else if (kind === "curve") pen.stroke([left, bottom, right, bottom], { color: ink, width: 3 });
  else if (kind !== "test") {
    pen.rect(left, top, right, bottom, { color: ink, alpha: kind === "disputed" ? 0.35 : 0.16 });
    pen.stroke([left, top, right, top, right, bottom, left, bottom, left, top], { color: LIGHT.plain, width: 0.5 });
  }
  if (kind === "disputed") {
    const strokes = [0, 6, 12].flatMap((by) => [left + by, bottom, left + by + LINE_HEIGHT, top, NaN, NaN]);
    pen.stroke(strokes, { color: LIGHT.muted, width: 1 });
  }
  if (tag) pen.text(x, y, tag, { color: LIGHT.ink, size: TYPE });
  if (shape === undefined) return;
  pen.marker(x, y, { shape, color: ink, paper: LIGHT.paper, radius: 6, hollow: kind === "test", alpha: 1 });
}

/** @param {Scene} scene @param {Plots} result @returns {Promise<import("./page.js").Content>} */
export async function comparedPlots(scene, { plots, keys }) {
  // The replies were made for the frame on screen, so the picture keeps its view and its shape.
  const onScreen = plots[0].frame;
  const scale = Math.sqrt(PLOT_AREA / (onScreen.width * onScreen.height));
  const frame = new Frame(onScreen, false, Math.round(scale * onScreen.width), Math.round(scale * onScreen.height));
  const margin = marginsFor(scene, TYPE);
  const names = plots.map(({ name }) => wrapped(name, TYPE, frame.width));
  const texts = plots.map(({ text }) => (text ? wrapped(text, TYPE, frame.width) : []));
  const keyLines = keys.map(({ text }) => wrapped(text, TYPE, KEY.width - KEY.indent));
  /** @param {string[][]} all */
  const tallest = (all) => LINE_HEIGHT * Math.max(...all.map((lines) => lines.length));
  const head = Math.ceil(tallest(names)) + 6;
  const foot = head + margin.t + frame.height + margin.b + 6;
  const wide = margin.l + frame.width + margin.r + GAP;
  const keyHeight = keyLines.flat().length * LINE_HEIGHT + keys.length * KEY.gap;
  return {
    width: plots.length * wide + (keys.length ? KEY.width : -GAP),
    height: Math.max(foot + tallest(texts), head + keyHeight),
    axes: await axesOf(scene, { frame, type: TYPE }),
    keys: keys.length
      ? []
      : keysOf(
          scene,
          plots.map(({ task }) => task).filter((task) => task !== "anomaly"),
        ),
    draw(sheet, x, y) {
      for (const [i, { fit, task }] of plots.entries()) {
        const left = x + i * wide;
        const stage = stageFor(sheet, frame, scene, fit.reply, { theme: LIGHT, presenting: false });
        // Without a key the lines are the subject, and the points their background.
        if (keys.length === 0) stage.radius *= 0.65;
        drawLines(sheet, left + margin.l, y, names[i], { ...INK, size: TYPE });
        sheet.plot(left, y + head, margin, frame, () =>
          drawStill(stage, fit.reply.boundary.marks, scene.points, task, fit),
        );
        drawLines(sheet, left + margin.l, y + foot, texts[i], { ...PLAIN, size: TYPE });
      }
      const left = x + plots.length * wide;
      let top = y + head;
      for (const [i, key] of keys.entries()) {
        drawSwatch(sheet, left, top, key);
        drawLines(sheet, left + KEY.indent, top, keyLines[i], { ...PLAIN, size: TYPE });
        top += keyLines[i].length * LINE_HEIGHT + KEY.gap;
      }
    },
  };
}
