/** Where things go on a slide, and the axes that its plots share. */

import { Plotly } from "../lib/plotly.js";
import { LIGHT } from "../lib/theme.js";
import { axesLayout, marginsFor } from "../plot/axes.js";
import { Frame } from "../plot/frame.js";
import { printable, widthOf, wrapped } from "../plot/text.js";

/** @import {Axis, Scene} from "../state/types.js" */

export const WIDE = { width: 1280, height: 720 };
export const SINGLE = { width: 960, height: 720 };
export const EDGE = 28;
export const TOP = 72;
const GAP = 16;
const CAPTION = 68;
const AXIS_NAMES = 26;
const WIDEST = 1.6;
/** The height of a line of text, in sizes of its type. */
export const LINE = 1.35;

/** The columns that make the plots largest. @param {number} n @param {number} width @param {number} height */
function columnsFor(n, width, height) {
  /** @param {number} columns */
  const size = (columns) => Math.min(width / columns, 1.3 * (height / Math.ceil(n / columns) - 50));
  return Array.from({ length: n }, (_, i) => i + 1).reduce((best, next) => (size(next) > size(best) ? next : best));
}

/**
 * @param {Scene} scene
 * @param {string[]} names of the panels
 * @param {{width: number, height: number}} size of the slide
 * @param {boolean} captioned whether to keep room for a step's caption
 * @param {boolean} titles whether each plot names its axes; if not, one line under them all does
 */
function arranged(scene, names, size, captioned, titles) {
  const n = names.length;
  const room = { width: size.width - 2 * EDGE + GAP, height: size.height - TOP - (captioned ? CAPTION : 0) };
  const columns = columnsFor(n, room.width, room.height);
  if (!titles) room.height -= AXIS_NAMES;
  const rows = Math.ceil(n / columns);
  const type = [18, 16, 14][columns - 1] ?? 12;
  const margin = marginsFor(scene, type, titles);
  const tall = Math.min(Math.floor(room.height / rows), Math.floor((1.25 * room.width) / columns));
  const wide = Math.min(Math.floor(room.width / columns), Math.floor(WIDEST * tall));
  const width = wide - GAP - margin.l - margin.r;
  const nameLines = Math.max(...names.map((name) => wrapped(name, 1.1 * type, width).length));
  const head = Math.round((nameLines + 1) * LINE * type);
  const height = tall - GAP - head - margin.t - margin.b;
  const corners = Array.from({ length: n }, (_, i) => {
    const row = Math.floor(i / columns);
    const spare = room.width - wide * Math.min(columns, n - row * columns);
    const x = EDGE + spare / 2 + (i % columns) * wide;
    return { x: Math.round(x), y: Math.round(TOP + (room.height - rows * tall) / 2 + row * tall) };
  });
  const frame = new Frame(scene.view, scene.source.equal, width, height);
  return { size, type, head, margin, corners, frame, titles, foot: corners[n - 1].y + tall + 2 };
}

/** @typedef {ReturnType<typeof arranged>} Layout */

/** Each plot names its axes, unless that would cut a name. @param {Scene} scene @param {string[]} names @param {Layout["size"]} size @param {boolean} captioned */
export function layOut(scene, names, size, captioned) {
  const titled = arranged(scene, names, size, captioned, true);
  const { frame, type } = titled;
  const cut =
    widthOf(scene.axes.x.name, type, 400) > frame.width || widthOf(scene.axes.y.name, type, 400) > frame.height;
  return cut ? arranged(scene, names, size, captioned, false) : titled;
}

/** One plot's axes as SVG, drawn by Plotly. @param {Scene} scene @param {Pick<Layout, "frame" | "type"> & {titles?: boolean}} layout @returns {Promise<string>} */
export function axesOf({ axes, source, points }, { frame, type, titles }) {
  /** @param {Axis} axis */
  const cleaned = (axis) => ({ ...axis, name: printable(axis.name), ticks: axis.ticks?.map(printable) ?? null });
  const printed = { axes: { x: cleaned(axes.x), y: cleaned(axes.y) }, source, points };
  const layout = axesLayout(printed, frame, LIGHT, type, titles);
  const { width, height } = layout;
  return Plotly.toImage({ data: [], layout }, { format: "svg", width, height, imageDataOnly: true });
}
