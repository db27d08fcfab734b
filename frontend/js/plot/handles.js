/** The things in a picture that can be dragged: a split, a stump, a starting centre. They are real buttons. */

import { button } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { act } from "../state/panels.js";
import { beginGesture, endGesture, session } from "../state/store.js";
import { ARROWS } from "./input.js";

/** @import {Fit, Mark, Pair} from "../state/types.js" */
/** @import {PlotInput} from "./input.js" */

export class Handles {
  /** @type {Handle[]} */
  #handles = [];

  /** @param {PlotInput} input */
  constructor(input) {
    this.input = input;
  }

  /** @param {Fit | null} fit */
  show(fit) {
    const { frame, surface } = this.input.plot;
    const marks = (frame && fit?.reply.boundary.marks) || [];
    const target = marks.find(({ kind }) => kind === "target");
    this.input.intercept = target ? ([$x, $y]) => act(target.action, { $x, $y }) : null;

    const wanted = marks.filter(({ kind }) => kind === "handle");
    for (const handle of this.#handles.splice(wanted.length)) handle.remove();
    for (const [i, mark] of wanted.entries()) {
      if (!this.#handles[i]) {
        this.#handles[i] = new Handle(this.input);
        surface.append(this.#handles[i].element);
      }
      if (frame && fit)
        this.#handles[i].show(mark, /** @type {Pair} */ (frame.pixels(fit.reply.boundary.view, mark.at)));
    }
  }
}

class Handle {
  /** @type {Mark} */ #mark = { kind: "handle" };
  /** @type {Pair} */ #at = [0, 0];
  #held = false;

  /** @param {PlotInput} input */
  constructor(input) {
    this.input = input;
    this.element = button({
      onpointerdown: (event) => {
        event.stopPropagation();
        this.element.setPointerCapture(event.pointerId);
        this.#held = true;
        beginGesture();
      },
      onpointermove: (event) => this.#held && session.gesturing && this.#drag(input.pixelOf(event)),
      onlostpointercapture: () => this.#release(),
      onkeydown: (event) => {
        const [arrow, stride] = [ARROWS[event.key], event.shiftKey ? 1 : 6];
        if (!arrow) return;
        event.preventDefault();
        this.#drag([this.#at[0] + stride * arrow[0], this.#at[1] + stride * arrow[1]]);
      },
    });
  }

  /** @param {Mark} mark @param {Pair} at */
  show(mark, at) {
    this.#mark = mark;
    this.element.className = `handle moves-${mark.moves}`;
    this.element.title = this.element.ariaLabel = `${mark.name}: drag it, or use the arrow keys`;
    if (!this.#held) this.#put(at);
  }

  /** @param {Pair} pixel */
  #put([x, y]) {
    const { width = 0, height = 0 } = this.input.plot.frame ?? {};
    this.#at = [clamp(x, 0, width), clamp(y, 0, height)];
    this.element.style.cssText = `left:${this.#at[0]}px;top:${this.#at[1]}px`;
  }

  /** @param {Pair} pixel */
  #drag([x, y]) {
    const [{ moves, action }, { frame }] = [this.#mark, this.input.plot];
    this.#put([moves.includes("x") ? x : this.#at[0], moves.includes("y") ? y : this.#at[1]]);
    const [$x, $y] = frame?.place(this.#at) ?? [0, 0];
    act(action, { $x, $y });
  }

  #release() {
    if (this.#held) endGesture();
    this.#held = false;
  }

  remove() {
    this.#release();
    this.element.remove();
  }
}
