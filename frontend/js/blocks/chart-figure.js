/** A chart as Plotly's traces and layout. */

import { clamp, number } from "../lib/format.js";
import { baseAxis, baseLayout, literal } from "../lib/plotly.js";
import { inRows, widthOf, within, wrapped } from "../plot/text.js";
import { logTicks, namedTicks, tickStep, timeTicks } from "../plot/ticks.js";

/** @import {Theme} from "../lib/theme.js" */
/** @import {Pair} from "../state/types.js" */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number[]} x
 * @property {(number | null)[]} y
 * @property {"line" | "dashed" | "steps" | "dots" | "points"} style
 * @property {(number | null)[]} [spread] drawn as error bars
 * @property {number} [label] the class whose colour and shape it takes
 * @property {number} [tone] the place among the series whose colour and shape it takes, if not its own
 * @property {boolean} [ink] drawn in the colour of text
 * @property {boolean} [keyless] left out of the key
 *
 * @typedef {object} Chart
 * @property {Series[]} series
 * @property {string} x_label
 * @property {string} y_label
 * @property {number | null} current
 * @property {boolean} log_x
 * @property {boolean} [time_x] whether its places are dates
 * @property {boolean} percent
 * @property {string[]} [ticks] names for the first curve's places
 * @property {number} [floor] of a score that is at most 1 and has none of its own. A lower value is an arrowhead here.
 * @property {{title: string, note: string, about: string}} [square] set where one share is drawn against another
 * @property {Pair | null} [dot] the place on a square chart that is in force
 * @property {string} [dot_name]
 */

const RIGHT = 14;
/** Plotly's names for the classes' shapes. */
const SYMBOLS = "circle square triangle-up diamond triangle-down cross x star pentagon hourglass".split(" ");
const GLYPHS = "●■▲◆▼✚✖★⬟⧗";
const SHARES = { type: "linear", range: [-0.04, 1.04], tickvals: [0, 0.5, 1], ticktext: ["0%", "50%", "100%"] };
const BETWEEN_KEYS = "\u2003";

/** A place as the x axis measures it. @param {Chart} chart @param {number} x */
export const scaled = (chart, x) => (chart.log_x ? Math.log10(x) : x);

/** The least and the greatest. If they differ only by rounding, some room around them. @param {number[]} values @returns {Pair} */
function extent(values) {
  const finite = values.filter(Number.isFinite);
  if (finite.length === 0) return [0, 1];
  const low = Math.min(...finite);
  const high = Math.max(...finite);
  const room = high - low > 1e-9 * Math.abs(high) ? 0 : 0.1 * Math.abs(high) || 1;
  return [low === 0 ? 0 : low - room, high + room];
}

/** @param {Pair} range @returns {Pair} */
const padded = ([low, high]) => [low - 0.04 * (high - low), high + 0.04 * (high - low)];

/** Where each of a series' values is drawn, and the ends of its error bar. @param {Series} series @param {number} [floor] */
function drawnAt({ y, spread }, floor) {
  const least = floor ?? -Infinity;
  const most = floor === undefined ? Infinity : 1;
  return y.map((value, i) => {
    if (value === null) return null;
    if (value < least) return { y: least, low: least, high: least, sunk: true };
    const bar = spread?.[i] ?? 0;
    return { y: value, low: Math.max(value - bar, least), high: Math.min(value + bar, most), sunk: false };
  });
}

/**
 * From a tick at or below the data to one at or above. The range is always given: when only a chart's size changes,
 * Plotly writes the ticks again without working out an automatic range, and so labels the axis −1 to 4.
 * @param {Chart} chart
 * @param {number} most ticks
 */
function yAxisOf({ series, percent, square, floor }, most) {
  if (square) return SHARES;
  const values = series.flatMap((curve) => drawnAt(curve, floor).flatMap((at) => (at ? [at.low, at.high] : [])));
  const [low, high] = extent(values);
  const whole = !percent && values.every(Number.isInteger);
  const step = Math.max(tickStep([low, high], most, 0), whole ? 1 : 0);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.ceil(high / step - 1e-9);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  const tickvals = ticks.filter((tick) => !percent || tick < 1 + step / 2);
  const digits = String(Math.max(-first, last)).length + 1;
  const top = Math.max(...tickvals, ...values.filter(Number.isFinite));
  return {
    range: padded([first * step, top]),
    tickvals,
    ticktext: tickvals.map((tick) => (percent ? `${number(100 * tick, digits)}%` : number(tick, digits))),
  };
}

/** @param {Chart} chart @param {number} pixels @param {number} type */
function xAxisOf(chart, pixels, type) {
  if (chart.square) return SHARES;
  const places = chart.series.flatMap(({ x }) => x);
  const range = padded(extent([...places, chart.current ?? NaN].map((x) => scaled(chart, x))));
  if (chart.log_x) return { type: "log", range, ...logTicks(range, pixels, type) };
  if (chart.time_x) return { type: "linear", range, ...timeTicks(range, pixels, type) };
  if (chart.ticks) {
    const room = { apart: pixels / (range[1] - range[0]), widest: pixels / 3, upright: false };
    return { type: "linear", range, ...namedTicks(chart.ticks, chart.series[0].x, type, room) };
  }
  const whole = places.every(Number.isInteger);
  const step = tickStep(range, pixels / ((whole && range[1] < 20 ? 2.2 : 4.5) * type));
  return { type: "linear", range, dtick: Math.max(step, whole ? 1 : 0) };
}

/** @param {number} i @param {Theme} theme */
export function seriesColor(i, theme) {
  const colors = [...theme.curves, ...theme.clusters, theme.classes[5], theme.classes[6], theme.ink];
  return colors[i % colors.length];
}

/** A series' colour, and the number of its shape. @param {Series} series @param {number} i @param {Theme} theme */
function lookOf({ label, tone, ink }, i, theme) {
  if (ink) return { color: theme.ink, shape: 0 };
  return {
    color: label === undefined ? seriesColor(tone ?? i, theme) : theme.classes[label],
    shape: (label ?? tone ?? i) % SYMBOLS.length,
  };
}

/** @param {Series} series @param {number} i @param {Theme} theme @param {number} [floor] */
function traceOf(series, i, theme, floor) {
  const { name, x, y, style, spread } = series;
  const drawn = drawnAt(series, floor);
  const size = style === "points" && x.length <= 20 ? 9 : 6;
  const sinks = drawn.some((at) => at?.sunk);
  const { color, shape } = lookOf(series, i, theme);
  const dotted = style === "dots" || y.filter((value) => value !== null).length === 1;
  const joined = dotted ? "lines+markers" : "lines";
  return {
    name: literal(name),
    x,
    y: drawn.map((at) => at?.y ?? null),
    mode: style === "points" ? "markers" : joined,
    line: {
      color,
      width: series.ink ? 1 : 2,
      dash: style === "dashed" ? "5px,4px" : "solid",
      shape: style === "steps" ? "hv" : "linear",
    },
    marker: {
      color,
      size: sinks ? drawn.map((at) => (at?.sunk ? 2 * size : size)) : size,
      opacity: 1,
      line: { width: 0 },
      symbol: sinks ? drawn.map((at) => (at?.sunk ? "triangle-down" : SYMBOLS[shape])) : SYMBOLS[shape],
    },
    error_y: {
      array: spread && drawn.map((at) => at && at.high - at.y),
      arrayminus: spread && drawn.map((at) => at && at.y - at.low),
      visible: Boolean(spread),
      color,
      thickness: 1,
      width: 3,
    },
    cliponaxis: false,
  };
}

/**
 * The lines above a chart: the y axis's name, for which a short chart has no room at its side, and then a key to
 * each series, which takes far less room than Plotly's legend.
 * @param {Chart} chart
 * @param {number} width
 * @param {Theme} theme
 * @param {number} type
 */
function headOf({ y_label, series, square }, width, theme, type) {
  /** @param {{width: number, markup: string}[]} parts */
  const lines = (parts) =>
    inRows(parts, (row) => row.reduce((sum, part) => sum + part.width + type, -type), width).map((row) =>
      row.map(({ markup }) => markup).join(BETWEEN_KEYS),
    );
  /** @param {string} text */
  const plain = (text) => ({ width: widthOf(text, type, 400), markup: literal(text) });
  const title = wrapped(square?.title ?? y_label, type, width).map((text) => ({
    width: widthOf(text, type),
    markup: `<b>${literal(text)}</b>`,
  }));
  const keys = series.flatMap((curve, i) => {
    if (curve.keyless) return [];
    const { color, shape } = lookOf(curve, i, theme);
    const sign = { line: "━━", steps: "━━", dashed: "╍╍", dots: GLYPHS[shape], points: GLYPHS[shape] }[curve.style];
    const markup = `<span style="color:${color}">${sign}</span> ${literal(curve.name)}`;
    return { width: widthOf(`${sign} ${curve.name}`, type, 400), markup };
  });
  if (square)
    return [
      [...title, plain(square.note)],
      [plain(`↑ ${y_label}`), ...keys],
    ].flatMap(lines);
  return lines(series.length > 1 ? [...title, ...keys] : title);
}

/** @param {Chart} chart @param {{width: number, height: number}} size @param {Theme} theme @param {number} type */
export function figureOf(chart, { width, height }, theme, type) {
  const head = headOf(chart, width - 4, theme, type);
  const t = Math.round(head.length * 1.3 * type + 7);
  const b = Math.round(3.1 * type);
  const yaxis = yAxisOf(chart, clamp((height - t - b) / (2.2 * type), 2, 7));
  const l = Math.round(Math.max(...yaxis.ticktext.map((text) => widthOf(text, type, 400)), 2 * type) + 6);
  const note = { xref: "paper", yref: "paper", showarrow: false, borderpad: 0, borderwidth: 0 };
  const above = { x: 0, xanchor: "left", xshift: -l, y: 1, yanchor: "top", yshift: t, align: "left" };
  const current = { type: "line", x0: chart.current, x1: chart.current, yref: "paper", y0: 0, y1: 1 };
  const layout = {
    ...baseLayout(theme, type),
    width,
    height,
    margin: { l, r: RIGHT, t, b, pad: 2, autoexpand: false },
    xaxis: { ...baseAxis(theme), tickangle: 0, ...xAxisOf(chart, width - l - RIGHT, type) },
    yaxis: { ...baseAxis(theme), type: "linear", ...yaxis },
    annotations: [
      { ...note, ...above, text: head.join("<br>"), font: { color: theme.ink } },
      {
        ...note,
        text: literal(within(chart.x_label, type, width - l, 400)),
        x: 0.5,
        y: 0,
        yanchor: "bottom",
        yshift: 1 - b,
      },
    ],
    shapes: chart.current === null ? [] : [{ ...current, line: { color: theme.accent, width: 1.5 } }],
  };
  return { data: chart.series.map((series, i) => traceOf(series, i, theme, chart.floor)), layout };
}
