/** A tree of merges, with a cut across it. A drag or an arrow key moves the cut, and a bar lights its points. */

import { h, onAbort, onResize, set, svg } from "../lib/dom.js";
import { clamp, number } from "../lib/format.js";
import { clusterColor, LIGHT } from "../lib/theme.js";
import { widthOf } from "../plot/text.js";
import { tickStep } from "../plot/ticks.js";
import { act } from "../state/panels.js";
import { beginGesture, endGesture, scene, session, setSession, watch } from "../state/store.js";
import { offerPicture, svgPicture, svgText } from "./pictures.js";

/** @import {BlockView} from "./index.js" */
/** @import {Theme} from "../lib/theme.js" */
/** @import {Action, Fit, Pair} from "../state/types.js" */

/**
 * A colour is a cluster's number, or null above the cut. An x runs from 0 to 1.
 *
 * @typedef {{x: number, foot: number, color: number | null}} Leg
 * @typedef {{height: number, color: number | null, legs: Leg[], points: Pair}} Bar `points` is a run of `rows`
 * @typedef {{low: number, high: number, text: string}} Cut
 *
 * @typedef {object} Tree
 * @property {string} y_label
 * @property {number} top
 * @property {Bar[]} bars
 * @property {number[]} rows
 * @property {Cut} cut the one on show
 * @property {(Cut & {action: Action})[]} cuts those to choose from, the highest first
 * @property {number} chosen
 */

const SAVED = { width: 720, height: 440 };
const NEAR = 8;
/** The room at the right, for the cut's arrows. */
const GRIP = 16;
/** @type {Record<string, number>} */
const LOWER_BY = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

/** Where things go, in pixels. @param {Tree} tree @param {{width: number, height: number}} size @param {number} type */
function frameOf({ top }, { width, height }, type) {
  const head = 2 * type;
  const floor = height - 6;
  const step = tickStep([0, top], clamp((floor - head) / (3 * type), 2, 7));
  const ticks = Array.from({ length: Math.floor(top / step) + 1 }, (_, i) => i * step);
  const left = Math.max(...ticks.map((tick) => widthOf(number(tick), type, 400))) + 8;
  return {
    width,
    left,
    ticks,
    type,
    px: (/** @type {number} */ x) => left + x * (width - left - GRIP),
    py: (/** @type {number} */ level) => floor - (level / top) * (floor - head),
    level: (/** @type {number} */ y) => clamp((floor - y) / (floor - head), 0, 1) * top,
  };
}

/** @typedef {ReturnType<typeof frameOf>} Frame */

/** @param {Tree} tree @param {Frame} frame @param {Theme} theme */
function axisOf({ y_label }, { width, left, ticks, type, py }, theme) {
  return [
    svgText(0, 0.7 * type, y_label, { size: type, weight: 700, color: theme.ink }),
    ...ticks.flatMap((tick) => [
      svg("path", { d: `M${left} ${py(tick)}H${width}`, stroke: theme.grid }),
      svgText(left - 6, py(tick), number(tick), { size: type, weight: 400, color: theme.muted, anchor: "end" }),
    ]),
  ];
}

/** One path a colour, and each cluster's number where the cut crosses its branch. @param {Tree} tree @param {Frame} frame @param {Theme} theme @param {number[]} colors */
function branchesOf({ bars, cut }, { px, py, type }, theme, colors) {
  const level = (cut.low + cut.high) / 2;
  const ordinal = (/** @type {number} */ color) => colors[color] ?? color;
  /** @type {Map<number | null, string>} */
  const paths = new Map();
  /** @param {number | null} color @param {string} piece */
  const add = (color, piece) => paths.set(color, (paths.get(color) ?? "") + piece);
  /** @type {{x: number, color: number}[]} */
  const crossings = [];
  for (const { height, color, legs } of bars) {
    add(color, `M${px(legs[0].x)} ${py(height)}H${px(legs[1].x)}`);
    for (const leg of legs) {
      const crossed = color === null && leg.color !== null;
      const change = crossed ? Math.max(level, leg.foot) : height;
      add(leg.color, `M${px(leg.x)} ${py(leg.foot)}V${py(change)}`);
      add(color, `M${px(leg.x)} ${py(change)}V${py(height)}`);
      if (crossed) crossings.push({ x: px(leg.x), color: Number(leg.color) });
    }
  }
  const paint = (/** @type {number | null} */ color) =>
    color === null ? theme.plain : clusterColor(theme, ordinal(color));
  const line = { fill: "none", "stroke-width": bars.length > 60 ? 1.3 : 2, "stroke-linecap": "square" };
  const radius = 0.75 * type;
  const roomy = crossings.every((a) => crossings.every((b) => a === b || Math.abs(a.x - b.x) > 1.6 * radius));
  const digits = { size: 0.95 * type, weight: 600, color: theme.paper, anchor: "middle" };
  return {
    lines: [...paths].map(([color, d]) => svg("path", { d, stroke: paint(color), ...line })),
    numbers: (roomy ? crossings : []).flatMap(({ x, color }) => [
      svg("circle", { cx: x, cy: py(level), r: radius, fill: paint(color) }),
      svgText(x, py(level), `${ordinal(color) + 1}`, digits),
    ]),
  };
}

/** The cut as a line, with its name in the head. @param {string} text @param {number} level @param {Frame} frame @param {Theme} theme */
function cutOf(text, level, { width, left, py, type }, theme) {
  const y = py(level);
  const grip = `M${width - 12} ${y - 3}l5 -6l5 6zM${width - 12} ${y + 3}l5 6l5 -6z`;
  return [
    svg("path", { d: `M${left} ${y}H${width}`, stroke: theme.accent, "stroke-width": 2, "stroke-dasharray": "7 4" }),
    svg("path", { d: grip, fill: theme.accent }),
    svgText(width, 0.7 * type, text, { size: type, weight: 700, color: theme.accent, anchor: "end" }),
  ];
}

/** @param {Tree} tree @param {Fit} fit @param {Frame} frame @param {Theme} theme @param {number | null} held the level of a hand on the cut */
function drawingOf(tree, fit, frame, theme, held = null) {
  const { lines, numbers } = branchesOf(tree, frame, theme, fit.reply.colors ?? []);
  const cut = cutOf(tree.cut.text, held ?? (tree.cut.low + tree.cut.high) / 2, frame, theme);
  return [...axisOf(tree, frame, theme), ...lines, ...cut, ...(held === null ? numbers : [])];
}

class DendrogramView {
  /** @type {{tree: Tree, fit: Fit} | null} */ #shown = null;
  /** @type {Frame | null} */ #frame = null;
  /** @type {number | null} */ #held = null;
  /** @type {Bar | undefined} */ #lit;
  /** The cut last asked for, which is ahead of the one on show until the server has answered. */
  #wanted = 0;
  #drawing = svg("svg", { "aria-hidden": true });
  element = h("div", { class: "dendrogram", role: "slider", tabindex: 0 }, this.#drawing);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    set(this.element, {
      "aria-label": "Cut of the dendrogram",
      "aria-orientation": "vertical",
      "aria-valuemin": 1,
      onpointerdown: (event) => this.#grab(event),
      onpointermove: (event) => (this.#held === null ? this.#point(event) : this.#drag(event)),
      onpointerleave: () => this.#light(undefined),
      onlostpointercapture: () => this.#release(),
      onkeydown: (event) => this.#key(event),
    });
    onResize(this.element, () => this.#draw(), signal);
    watch(
      () => [session.theme, session.presenting],
      () => this.#draw(),
      signal,
    );
    onAbort(signal, () => this.#release());
  }

  /** @param {Tree} tree @param {Fit} fit */
  show(tree, fit) {
    this.#shown = { tree, fit };
    if (fit.scene.panels === scene.panels) this.#wanted = tree.chosen;
    set(this.element, {
      "aria-valuemax": tree.cuts.length,
      "aria-valuenow": tree.chosen + 1,
      "aria-valuetext": `${tree.cut.text}, between the heights ${number(tree.cut.low)} and ${number(tree.cut.high)}`,
    });
    const saved = () => drawingOf(tree, fit, frameOf(tree, SAVED, 14), LIGHT);
    offerPicture(this.element, "Dendrogram", async () => svgPicture(SAVED.width, SAVED.height, saved()));
    this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#shown || width === 0) return;
    const { tree, fit } = this.#shown;
    const type = Math.round(0.92 * Number.parseFloat(getComputedStyle(this.element).fontSize));
    this.#frame = frameOf(tree, { width, height }, type);
    this.#drawing.replaceChildren(...drawingOf(tree, fit, this.#frame, session.theme, this.#held));
  }

  /** @param {PointerEvent} event */
  #place({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.#light(undefined);
    beginGesture();
    this.#drag(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#shown || !this.#frame) return;
    const { cuts } = this.#shown.tree;
    const level = Math.max(this.#frame.level(this.#place(event).y), cuts[cuts.length - 1].low);
    this.#held = level;
    this.#choose(cuts.findIndex(({ low }) => low <= level));
    this.#draw();
  }

  #release() {
    if (this.#held === null) return;
    this.#held = null;
    endGesture();
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const by = LOWER_BY[event.key];
    if (!by || !this.#shown) return;
    event.preventDefault();
    this.#choose(clamp(this.#wanted + by, 0, this.#shown.tree.cuts.length - 1));
  }

  /** @param {number} index */
  #choose(index) {
    if (!this.#shown || (index === this.#wanted && scene.step === null)) return;
    this.#wanted = index;
    act(this.#shown.tree.cuts[index].action);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    if (!this.#shown || !this.#frame) return;
    const { px, py } = this.#frame;
    const { x, y } = this.#place(event);
    /** @param {Bar} bar */
    const gap = ({ height, legs }) => Math.hypot(x - clamp(x, px(legs[0].x), px(legs[1].x)), y - py(height));
    const near = this.#shown.tree.bars.filter((bar) => gap(bar) < NEAR);
    this.#light(near.sort((a, b) => gap(a) - gap(b))[0]);
  }

  /** @param {Bar | undefined} bar */
  #light(bar) {
    if (!this.#shown || bar === this.#lit) return;
    this.#lit = bar;
    const { tree, fit } = this.#shown;
    const rows = bar && tree.rows.slice(bar.points[0], bar.points[0] + bar.points[1]);
    setSession({ lit: rows ? { points: rows.map((row) => fit.scene.points[row]) } : null });
  }
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function dendrogram(signal) {
  const view = new DendrogramView(signal);
  return { element: view.element, show: (block, fit) => view.show(/** @type {any} */ (block), fit) };
}
