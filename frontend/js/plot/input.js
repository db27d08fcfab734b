/**
 * Mouse, pen, fingers and keys on a plot, turned into the strokes of a tool.
 *
 * The page reads pointer events itself. Plotly's own click handling takes two quick clicks for a double
 * click and rescales the axes, so that the next points land in the wrong place.
 */

import { set } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { beginGesture, cancelGesture, endGesture, scene, session, setSession } from "../state/store.js";
import { pan, zoom } from "../state/viewport.js";
import { nearestPoint } from "../tools/hand.js";
import { TOOLS } from "../tools/index.js";
import { panning } from "../tools/move.js";

/** @import {Pair} from "../state/types.js" */
/** @import {Hand, Stroke} from "../tools/hand.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Plot} from "./plot.js" */

/** @type {Record<string, Pair>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WHEEL_REST = 150;
/** A finger that moves further than this many pixels is swiping. */
const SWIPE = 10;

export class PlotInput {
  /** May take a press in place of the tool, and says whether it did. @type {(hand: Hand) => boolean} */
  intercept = () => false;
  /** Where a finger came down, while it may yet be a tap and not a swipe. @type {Hand | null} */ #tap = null;
  /** @type {Map<number, Pair>} */ #pointers = new Map();
  /** @type {Stroke | null} */ #stroke = null;
  /** @type {Pair | null} */ #at = null;
  #byKeys = false;
  #wheelTimer = 0;

  /** @param {Plot} plot */
  constructor(plot) {
    this.plot = plot;
    set(plot.surface, {
      tabindex: 0,
      role: "application",
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event),
      onpointercancel: (event) => {
        this.#tap = null;
        this.#up(event);
      },
      onpointerleave: (event) => {
        const { hover } = session;
        this.#point(null);
        if (event.pointerType === "touch" && !scene.look) setSession({ hover }); // A tapped point stays named.
      },
      onkeydown: (event) => this.#key(event),
      onblur: () => this.#byKeys && this.#leaveKeys(),
    });
    plot.surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get #frame() {
    return /** @type {Frame} */ (this.plot.frame);
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pixelOf(event) {
    const { left, top } = this.plot.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Pair} pixel @returns {Hand} */
  #hand(pixel, coarse = false) {
    const frame = this.#frame;
    const inside = /** @type {Pair} */ ([clamp(pixel[0], 0, frame.width), clamp(pixel[1], 0, frame.height)]);
    return { frame, pixel, place: frame.place(inside), reach: coarse ? 22 : 12 };
  }

  /** Press the tool, and lift it again. @param {Hand} hand */
  click(hand) {
    this.#begin(hand, TOOLS[session.tool].start);
    this.#end();
  }

  /** @param {Hand} hand */
  #press(hand) {
    if (!this.intercept(hand)) this.#begin(hand, TOOLS[session.tool].start);
  }

  /** @param {Hand} hand @param {(hand: Hand) => Stroke} start */
  #begin(hand, start) {
    beginGesture();
    this.#stroke = start(hand);
  }

  #end() {
    if (!this.#stroke) return;
    this.#stroke.end?.();
    this.#stroke = null;
    endGesture();
  }

  /** @param {Pair | null} pixel */
  #point(pixel) {
    this.#at = pixel;
    const shows = pixel && (this.#byKeys || TOOLS[session.tool].drawCursor);
    this.plot.cursor = shows ? (stage) => this.#drawCursor(stage, pixel) : null;
    this.plot.repaint();
    this.#hover(pixel && this.#hand(pixel));
  }

  /** Only an opened panel and the table ask where the pointer is. @param {Hand | null} hand */
  #hover(hand) {
    if (!scene.look && !scene.table && !session.tabulating) return;
    if (!hand) return setSession({ hover: null });
    const { left, top } = this.plot.surface.getBoundingClientRect();
    const at = /** @type {Pair} */ ([left + hand.pixel[0], top + hand.pixel[1]]);
    setSession({ hover: { place: hand.place, point: nearestPoint(hand), at } });
  }

  /** @param {Hand} hand */
  #continue(hand) {
    if (session.gesturing) this.#stroke?.move(hand);
    else this.#end(); // Escape has rolled it back.
    this.#point(hand.pixel);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button > 1 || !this.plot.frame) return;
    this.#leaveKeys();
    this.plot.surface.setPointerCapture(event.pointerId);
    const finger = event.pointerType === "touch";
    const hand = this.#hand(this.pixelOf(event), finger);
    this.#pointers.set(event.pointerId, hand.pixel);
    this.#tap = null;
    if (this.#pointers.size > 1) {
      // A second finger means a pinch, so the first was never meant to draw.
      if (this.#stroke) cancelGesture();
      this.#end();
    } else if (event.button === 1 || event.shiftKey) this.#begin(hand, panning);
    else if (finger && !TOOLS[session.tool].drags) this.#tap = hand;
    else this.#press(hand);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.plot.frame || (this.#byKeys && this.#stroke)) return;
    this.#byKeys = false;
    const pixel = this.pixelOf(event);
    const before = this.#pointers.get(event.pointerId);
    if (this.#tap && Math.hypot(pixel[0] - this.#tap.pixel[0], pixel[1] - this.#tap.pixel[1]) > SWIPE) this.#tap = null;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (before) this.#pointers.set(event.pointerId, pixel);
    if (before && other) this.#pinch(other, before, pixel);
    else this.#continue(this.#hand(pixel, event.pointerType === "touch"));
  }

  /** @param {Pair} still @param {Pair} from @param {Pair} to */
  #pinch(still, from, to) {
    /** @param {Pair} finger */
    const between = ([x, y]) => this.#frame.place([(x + still[0]) / 2, (y + still[1]) / 2]);
    /** @param {Pair} finger */
    const apart = ([x, y]) => Math.max(Math.hypot(x - still[0], y - still[1]), 10);
    pan(between(from), between(to));
    zoom(apart(from) / apart(to), between(from));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (this.#tap) this.#press(this.#tap);
    if (this.#tap && !scene.look) this.#hover(this.#tap);
    this.#tap = null;
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#end();
    if (event.pointerType === "mouse" && this.plot.frame) this.#point(this.pixelOf(event));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (!this.plot.frame || this.#stroke) return;
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    beginGesture();
    zoom(Math.exp(clamp(pixels, -150, 150) / 600), this.#frame.place(this.pixelOf(event)));
    clearTimeout(this.#wheelTimer);
    this.#wheelTimer = setTimeout(() => this.#stroke || endGesture(), WHEEL_REST);
  }

  /** Arrows steer a crosshair, and Enter presses the tool there; with the move tool it picks up, then drops. @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (document.activeElement !== this.plot.surface || this.#pointers.size || !this.plot.frame) return;
    if (event.ctrlKey || event.metaKey || event.altKey || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    const { width, height } = this.#frame;
    const [x, y] = this.#at ?? [width / 2, height / 2];
    const [dx, dy] = (arrow ?? [0, 0]).map((direction) => direction * (event.shiftKey ? 1 : 10));
    const hand = this.#hand([clamp(x + dx, 0, width), clamp(y + dy, 0, height)], true);
    this.#byKeys = true;
    this.#continue(hand);
    if (arrow) return;
    const holding = Boolean(this.#stroke);
    if (!holding) this.#press(hand);
    if (holding || session.tool !== "move") this.#end();
  }

  #leaveKeys() {
    if (this.#byKeys) this.#end();
    this.#byKeys = false;
    this.#point(null);
  }

  /** @param {import("./stage.js").Stage} stage @param {Pair} pixel */
  #drawCursor(stage, pixel) {
    const { pen, theme, frame } = stage;
    const [x, y] = pixel;
    if (this.#byKeys) {
      pen.stroke([x, 0, x, frame.height, NaN, NaN, 0, y, frame.width, y], { color: theme.accent, width: 1 });
    }
    TOOLS[session.tool].drawCursor?.(stage, this.#hand(pixel, this.#byKeys));
  }
}
