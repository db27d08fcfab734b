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
/** @typedef {import("./chart-figure.js").Chart} Chart */

const SAVED = { width: 720, height: 440 };

/** @param {Chart} chart */
const nameOf = (chart) => `${chart.y_label} by ${chart.x_label}`;

/** Which of the first curve's places is nearest. @param {Chart} chart @param {number | null} x */
function nearest(chart, x) {
  const gaps = chart.series[0].x.map((other) => Math.abs(scaled(chart, other) - scaled(chart, x ?? other)));
  return Math.max(gaps.indexOf(Math.min(...gaps)), 0);
}

export class ChartView {
  /** @type {Chart | null} */ #chart = null;
  /** @type {((index: number) => void) | null} */ #pick = null;
  /** @type {ReturnType<typeof figureOf>["layout"] | null} */ #layout = null;
  #plot = h("div", { "aria-hidden": true });
  element = h("div", { class: "chart" }, this.#plot);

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
    const unchanged = JSON.stringify(chart) === JSON.stringify(this.#chart);
    this.#chart = chart;
    this.#pick = pick;
    const { x, y } = chart.series[0];
    const at = nearest(chart, chart.current);
    const value = (chart.percent ? percent : number)(y[at]);
    set(this.element, {
      role: pick ? "slider" : "img",
      tabindex: pick && 0,
      "aria-label": nameOf(chart),
      "aria-valuemin": pick && 0,
      "aria-valuemax": pick && x.length - 1,
      "aria-valuenow": pick && at,
      "aria-valuetext": pick && `${chart.x_label} ${chart.ticks?.[at] ?? number(x[at])}: ${value}`,
    });
    offerPicture(this.element, nameOf(chart), () => plotlyPicture(figureOf(chart, SAVED, LIGHT, 14)));
    if (!unchanged) this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#chart || width === 0) return;
    const type = Math.round(Number.parseFloat(getComputedStyle(this.element).fontSize) * (width > 400 ? 0.92 : 0.85));
    const { data, layout } = figureOf(this.#chart, { width, height }, session.theme, type);
    this.#layout = layout;
    Plotly.react(this.#plot, data, layout, { ...CONFIG, staticPlot: true });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.#chart || !this.#layout) return;
    const { width, margin, xaxis } = this.#layout;
    const share =
      (event.clientX - this.element.getBoundingClientRect().left - margin.l) / (width - margin.l - margin.r);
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
