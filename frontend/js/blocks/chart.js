/** Curves over one axis, drawn by Plotly. A click, or an arrow key, picks one of the first curve's places. */

import { h, onAbort, onResize, set } from "../lib/dom.js";
import { clamp, number } from "../lib/format.js";
import { baseAxis, baseLayout, CONFIG, literal, Plotly } from "../lib/plotly.js";
import { act } from "../state/panels.js";
import { session, watch } from "../state/store.js";

/** @import {BlockView} from "./index.js" */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number[]} x
 * @property {(number | null)[]} y
 * @property {"line" | "dashed" | "steps" | "dots" | "points"} style
 * @property {(number | null)[]} [spread] drawn as error bars
 *
 * @typedef {object} Chart
 * @property {Series[]} series
 * @property {string} x_label
 * @property {string} y_label
 * @property {number | null} current
 * @property {boolean} log_x
 * @property {boolean} percent
 * @property {string[]} [ticks] names for the first curve's places
 */

const [LEFT, RIGHT] = [54, 12];

/** @param {Series} series @param {number} i */
function traceOf({ name, x, y, style, spread }, i) {
  const color = session.theme.curves[i % session.theme.curves.length];
  const dotted = style === "dots" || y.filter((value) => value !== null).length === 1;
  return {
    name: literal(name),
    x,
    y,
    mode: style === "points" ? "markers" : dotted ? "lines+markers" : "lines",
    line: { color, width: 2, dash: style === "dashed" ? "dash" : "solid", shape: style === "steps" ? "hv" : "linear" },
    marker: { color, size: style === "points" ? 9 : 6, symbol: i },
    error_y: { array: spread, visible: Boolean(spread), color, thickness: 1, width: 3 },
  };
}

export class ChartView {
  /** @type {Chart | null} */ #chart = null;
  /** @type {((index: number) => void) | null} */ #pick = null;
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
    [this.#chart, this.#pick] = [chart, pick];
    const [places, at] = [chart.series[0].x, this.#nearest(chart.current)];
    set(this.element, {
      role: pick ? "slider" : "img",
      tabindex: pick && 0,
      "aria-label": `${chart.y_label} by ${chart.x_label}`,
      "aria-valuemin": pick && 0,
      "aria-valuemax": pick && places.length - 1,
      "aria-valuenow": pick && at,
      "aria-valuetext":
        pick && `${chart.x_label} ${chart.ticks?.[at] ?? number(places[at])}: ${number(chart.series[0].y[at])}`,
    });
    if (!unchanged) this.#draw();
  }

  /** A place as the x axis measures it. @param {number} x */
  #scaled(x) {
    return this.#chart?.log_x ? Math.log10(x) : x;
  }

  #range() {
    const xs = this.#chart?.series[0].x.map((x) => this.#scaled(x)) ?? [];
    const [low, high] = [Math.min(...xs), Math.max(...xs)];
    const margin = 0.04 * (high - low) || 0.5;
    return [low - margin, high + margin];
  }

  /** @param {number | null} x */
  #nearest(x) {
    const gaps =
      this.#chart?.series[0].x.map((other) => Math.abs(this.#scaled(other) - this.#scaled(x ?? other))) ?? [];
    return Math.max(gaps.indexOf(Math.min(...gaps)), 0);
  }

  #draw() {
    const [chart, { theme }, { clientWidth: width, clientHeight: height }] = [this.#chart, session, this.element];
    if (!chart || width === 0) return;
    const [several, places, type] = [
      chart.series.length > 1,
      chart.series[0].x,
      session.presenting ? 14 : width > 640 ? 13 : 11,
    ];
    const [low, high] = this.#range();
    const current = { type: "line", x0: chart.current, x1: chart.current, yref: "paper", y0: 0, y1: 1 };
    const layout = {
      ...baseLayout(theme, type),
      width,
      height,
      margin: { l: LEFT, r: RIGHT, t: several ? 2 * type : 6, b: 3.2 * type, autoexpand: false },
      showlegend: several,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      xaxis: {
        ...baseAxis(theme),
        title: { text: literal(chart.x_label), standoff: 4 },
        type: chart.log_x ? "log" : "linear",
        range: [low, high],
        ...(chart.log_x && { dtick: high - low > 2.2 ? 1 : "D2", minorloglabels: "complete" }),
        ...(!chart.log_x && places.length <= 12 && places.every(Number.isInteger) && { tickvals: places }),
        ...(chart.ticks && { tickvals: places, ticktext: chart.ticks.map(literal) }),
      },
      yaxis: {
        ...baseAxis(theme),
        title: { text: literal(chart.y_label), standoff: 6 },
        tickformat: chart.percent ? "~%" : "",
        nticks: clamp(Math.round(height / 32), 4, 7),
      },
      shapes: chart.current === null ? [] : [{ ...current, line: { color: theme.accent, width: 1.5 } }],
    };
    Plotly.react(this.#plot, chart.series.map(traceOf), layout, { ...CONFIG, staticPlot: true });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const [{ left, width }, [low, high]] = [this.element.getBoundingClientRect(), this.#range()];
    const x = low + ((event.clientX - left - LEFT) / (width - LEFT - RIGHT)) * (high - low);
    this.#pick?.(this.#nearest(this.#chart?.log_x ? 10 ** x : x));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || !this.#chart) return;
    event.preventDefault();
    this.#pick?.(clamp(this.#nearest(this.#chart.current) + by, 0, this.#chart.series[0].x.length - 1));
  }
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function chart(signal) {
  const view = new ChartView(signal);
  return {
    element: view.element,
    show: (block) => view.draw(/** @type {any} */ (block), block.actions && ((index) => act(block.actions[index]))),
  };
}
