/** A plot's axes and grid, as a Plotly layout. */

import { baseAxis, baseLayout, literal } from "../lib/plotly.js";
import { viewAround } from "../state/scene.js";
import { widthOf, within } from "./text.js";
import { namedTicks, tickStep, timeTicks, widestTick } from "./ticks.js";

/** @import {Axis, Pair, Point, Scene} from "../state/types.js" */
/** @import {Theme} from "../lib/theme.js" */
/** @import {Frame} from "./frame.js" */

/** The widest that a label on the y axis is written, in sizes of its type. */
const WIDEST_NAME = 6.5;
const DATE_WIDTH = 5.8;

/** @type {WeakMap<Point[], string>} */
const widestTicks = new WeakMap();

/** Zeros in the shape of the widest y tick that the data needs. Drawn points need no more than "−1.5". @param {Pick<Scene, "source" | "points">} scene */
export function tickShape({ source, points }) {
  if (source.equal) return "−0.0";
  if (!widestTicks.has(points)) {
    const { y } = viewAround(points);
    widestTicks.set(points, widestTick(y, tickStep(y, 10)).replace(/\d/g, "0"));
  }
  const shape = widestTicks.get(points) ?? "";
  return shape.length < 5 ? "−0000" : shape;
}

/** The pixels for the y axis's ticks. @param {Pick<Scene, "axes" | "source" | "points">} scene @param {number} type */
function roomForTicks(scene, type) {
  const { ticks, time } = scene.axes.y;
  if (time) return DATE_WIDTH * type;
  const labels = ticks ?? [tickShape(scene)];
  return Math.max(...labels.map((label) => Math.min(widthOf(label, type, 400), WIDEST_NAME * type)));
}

/**
 * Room for the ticks and titles. It depends on the data and not on the view, so that zooming moves nothing.
 * @param {Pick<Scene, "axes" | "source" | "points">} scene
 * @param {number} type the size of the ticks' type
 * @param {boolean} titles whether the axes are to be named
 */
export function marginsFor(scene, type, titles = true) {
  const { axes } = scene;
  const title = titles && titled(axes) ? 1.5 * type : 0;
  const l = roomForTicks(scene, type) + 4 + title;
  const b = 1.6 * type + title;
  return {
    l: Math.round(l),
    r: axes.x.ticks || axes.x.time ? 8 : Math.round(0.6 * type),
    t: 2,
    b: Math.round(b),
    pad: 2,
    autoexpand: false,
  };
}

/** @param {Scene["axes"]} axes */
const titled = (axes) => axes.x.name !== "x" || axes.y.name !== "y";

/**
 * @param {Pick<Scene, "axes" | "source" | "points">} scene
 * @param {Frame} frame
 * @param {Theme} theme
 * @param {number} type
 */
export function axesLayout(scene, frame, theme, type, titles = true) {
  const margin = marginsFor(scene, type, titles);
  /** @param {Axis} axis @param {Pair} range @param {number} pixels @param {boolean} upright */
  const described = ({ ticks, time }, range, pixels, upright) => {
    const plain = { ...baseAxis(theme), type: "linear", range: [...range], tickangle: 0 };
    if (time) return { ...plain, ...timeTicks(range, pixels, type, upright) };
    if (!ticks) {
      const dtick = tickStep(range, Math.max(pixels / (4.5 * type), 3));
      // Cut off at the edge, a number would lose its sign or its first digits.
      const inside = upright && widthOf(widestTick(range, dtick), type, 400) > roomForTicks(scene, type) + 1;
      const tickfont = { color: theme.muted }; // Inside, Plotly would choose dark grey whatever the theme.
      return { ...plain, tick0: 0, dtick, tickfont, ticklabelposition: inside ? "inside" : "outside" };
    }
    const room = { apart: pixels / (range[1] - range[0]), widest: (upright ? 1 : 3) * WIDEST_NAME * type, upright };
    /** @param {number} place */
    const toEdge = (place) =>
      upright ? Infinity : Math.min(frame.px(place) + margin.l, frame.width - frame.px(place) + margin.r) - 1;
    return { ...plain, ...namedTicks(ticks, [...ticks.keys()], type, { ...room, toEdge }) };
  };
  // Annotations and not axis titles, which Plotly places by the ticks' widths and so moves about.
  const note = { xref: "paper", yref: "paper", showarrow: false, borderpad: 0 };
  /** @param {Axis} axis @param {number} pixels */
  const text = (axis, pixels) => literal(within(axis.name, type, pixels, 400));
  const names = [
    { ...note, text: text(scene.axes.x, frame.width), x: 0.5, y: 0, yanchor: "bottom", yshift: 1 - margin.b },
    {
      ...note,
      text: text(scene.axes.y, frame.height),
      x: 0,
      y: 0.5,
      xanchor: "left",
      xshift: 3 - margin.l,
      textangle: -90,
    },
  ];
  return {
    ...baseLayout(theme, type),
    width: frame.width + margin.l + margin.r,
    height: frame.height + margin.t + margin.b,
    margin,
    xaxis: described(scene.axes.x, frame.x, frame.width, false),
    yaxis: described(scene.axes.y, frame.y, frame.height, true),
    annotations: titles && titled(scene.axes) ? names : [],
  };
}
