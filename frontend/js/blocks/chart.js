/** Curves over one axis, drawn by Plotly. A click, or an arrow key, picks one of the first curve's places. */

import { fill, h, onAbort, onResize, set } from "../lib/dom.js";
import { clamp, number, percent } from "../lib/format.js";
import { CONFIG, Plotly } from "../lib/plotly.js";
import { LIGHT } from "../lib/theme.js";
import { act } from "../state/panels.js";
import { session, watch } from "../state/store.js";
import { figureOf, scaled } from "./chart-figure.js";
import { offerPicture, plotlyPicture } from "./pictures.js";

/** @import {BlockView} from "./index.js" */
/** @import {Pair} from "../state/types.js" */
/** @typedef {import("./chart-figure.js").Chart} Chart */
/** @typedef {ReturnType<typeof figureOf>["layout"]} Layout */

const SAVED = { width: 720, height: 440 };
const SAVED_SQUARE = { width: 480, height: 500 };

/** @param {Chart} chart */
const nameOf = (chart) => chart.square?.title ?? `${chart.y_label} by ${chart.x_label}`;

/** All that Plotly draws. The dot moves with the hand, so on screen it is an element of its own. @param {Chart | null} chart */
const drawnOf = (chart) => JSON.stringify({ ...chart, dot: null, dot_name: null });

/** @param {Chart} chart */
function savedFigure(chart) {
  const { square, dot, dot_name = "", series } = chart;
  // Whatever stood for its key on the screen is not in the picture.
  const keyed = series.map((curve) => ({ ...curve, keyless: false }));
  if (!square) return figureOf({ ...chart, series: keyed }, SAVED, LIGHT, 14);
  /** @type {Chart["series"]} */
  const dots = dot ? [{ name: dot_name, x: [dot[0]], y: [dot[1]], style: "points", ink: true }] : [];
  const titled = { ...square, title: `${square.title}. ${square.about}` };
  return figureOf({ ...chart, square: titled, series: [...series, ...dots] }, SAVED_SQUARE, LIGHT, 14);
}

/** What a screen reader says of a square chart. @param {Chart} chart */
function spoken({ square, dot, dot_name, x_label, y_label }) {
  const now = dot ? `${dot_name}: ${x_label} ${percent(dot[0])}, ${y_label} ${percent(dot[1])}.` : "";
  return `${square?.title}. ${square?.about}. ${square?.note}. ${now}`.trim();
}

/** Which of the first curve's places is nearest. @param {Chart} chart @param {number | null} x */
function nearest(chart, x) {
  const gaps = chart.series[0].x.map((other) => Math.abs(scaled(chart, other) - scaled(chart, x ?? other)));
  return Math.max(gaps.indexOf(Math.min(...gaps)), 0);
}

/** Where a place is, from the chart's top left corner. @param {Pair} place @param {Layout} layout @returns {Pair} */
function pixelOf([x, y], { width, height, margin, xaxis, yaxis }) {
  /** @param {number} value @param {{range: number[]}} axis */
  const share = (value, { range: [low, high] }) => (value - low) / (high - low);
  return [
    margin.l + share(x, xaxis) * (width - margin.l - margin.r),
    margin.t + (1 - share(y, yaxis)) * (height - margin.t - margin.b),
  ];
}

/** Which of the first curve's places is nearest to a pixel. @param {Chart} chart @param {Layout} layout @param {Pair} pixel */
function nearestInPixels({ series: [{ x, y }] }, layout, [left, top]) {
  const pixels = x.map((_, i) => pixelOf([x[i], y[i] ?? 0], layout));
  const gaps = pixels.map((pixel) => Math.hypot(pixel[0] - left, pixel[1] - top));
  return gaps.indexOf(Math.min(...gaps));
}

export class ChartView {
  /** @type {Chart | null} */ #chart = null;
  /** @type {((index: number) => void) | null} */ #pick = null;
  /** @type {Layout | null} */ #layout = null;
  #plot = h("div", { "aria-hidden": true });
  #dot = h("div", { class: "in-force", hidden: true });
  element = h("div", { class: "chart" }, this.#plot, this.#dot);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    set(this.element, { onclick: (event) => this.#click(event), onkeydown: (event) => this.#key(event) });
    onResize(this.element, () => this.#draw(), signal);
    watch(
      () => [session.theme, session.presenting],
      () => this.#draw(),
      signal,
    );
    onAbort(signal, () => Plotly.purge(this.#plot));
  }

  /** @param {Chart} chart @param {((index: number) => void) | null} pick */
  draw(chart, pick) {
    const unchanged = drawnOf(chart) === drawnOf(this.#chart);
    this.#chart = chart;
    this.#pick = pick;
    const { x, y } = chart.series[0];
    const at = nearest(chart, chart.current);
    const value = (chart.percent ? percent : number)(y[at]);
    const slides = chart.square ? null : pick; // A square chart has a slider beside it for the keyboard.
    this.element.classList.toggle("square", Boolean(chart.square));
    set(this.element, {
      role: slides ? "slider" : "img",
      tabindex: slides && 0,
      "aria-label": chart.square ? spoken(chart) : nameOf(chart),
      "aria-valuemin": slides && 0,
      "aria-valuemax": slides && x.length - 1,
      "aria-valuenow": slides && at,
      "aria-valuetext": slides && `${chart.x_label} ${chart.ticks?.[at] ?? number(x[at])}: ${value}`,
    });
    // A chart on which a step, a member or a setting is chosen spans them all.
    offerPicture(this.element, nameOf(chart), () => plotlyPicture(savedFigure(chart)), { whole: Boolean(slides) });
    if (unchanged) this.#placeDot();
    else this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#chart || width === 0) return;
    const type = Math.round(Number.parseFloat(getComputedStyle(this.element).fontSize) * (width > 400 ? 0.92 : 0.85));
    const { data, layout } = figureOf(this.#chart, { width, height }, session.theme, type);
    this.#layout = layout;
    Plotly.react(this.#plot, data, layout, { ...CONFIG, staticPlot: true });
    this.#placeDot();
  }

  #placeDot() {
    const dot = this.#chart?.dot;
    this.#dot.hidden = !dot || !this.#layout;
    if (!dot || !this.#layout) return;
    const [left, top] = pixelOf(dot, this.#layout);
    set(this.#dot, { style: `left:${left}px;top:${top}px` });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.#chart || !this.#layout) return;
    const { left, top } = this.element.getBoundingClientRect();
    if (this.#chart.square) {
      this.#pick?.(nearestInPixels(this.#chart, this.#layout, [event.clientX - left, event.clientY - top]));
      return;
    }
    const { width, margin, xaxis } = this.#layout;
    const share = (event.clientX - left - margin.l) / (width - margin.l - margin.r);
    const x = xaxis.range[0] + share * (xaxis.range[1] - xaxis.range[0]);
    this.#pick?.(nearest(this.#chart, this.#chart.log_x ? 10 ** x : x));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || !this.#chart) return;
    event.preventDefault();
    this.#pick?.(clamp(nearest(this.#chart, this.#chart.current) + by, 0, this.#chart.series[0].x.length - 1));
  }
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function chart(signal) {
  const view = new ChartView(signal);
  return {
    element: view.element,
    show(block, { reply, scene }) {
      const series = block.series.map((/** @type {any} */ { color, ...curve }) =>
        color == null ? curve : { ...curve, label: scene.classes.indexOf(reply.classes[color]) },
      );
      view.draw(/** @type {any} */ ({ ...block, series }), block.actions && ((index) => act(block.actions[index])));
    },
  };
}

/** Charts that follow one another, which stand side by side where there is room. @param {AbortSignal} signal @returns {BlockView} */
export function charts(signal) {
  const element = h("div", { class: "charts" });
  /** @type {BlockView[]} */
  const views = [];
  return {
    element,
    show({ items }, fit) {
      while (views.length < items.length) views.push(chart(signal));
      const used = views.slice(0, items.length);
      fill(element, ...used.map((view) => view.element));
      for (const [i, view] of used.entries()) view.show(items[i], fit);
    },
  };
}
