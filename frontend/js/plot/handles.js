/**
 * The things in a picture that can be dragged or placed: a split, a stump, a starting centre.
 *
 * A mark's action is written for the scene that its reply answered. Once the scene has moved on it would undo
 * what was done since, so clicks and drags wait, in order, for the reply that is on its way.
 */

import { button } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { act } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { alike } from "../state/scene.js";
import { beginGesture, endGesture, scene, session, watch } from "../state/store.js";
import { ARROWS } from "./input.js";

/** @import {Mark, Pair, Scene} from "../state/types.js" */
/** @import {Hand} from "../tools/hand.js" */
/** @import {PlotInput} from "./input.js" */
/** @typedef {{hand: Hand} | {handle: Handle, place: Pair}} Move a click on the plot, or a handle's new place */

export class Handles {
  /** @type {Handle[]} */ #handles = [];
  /** @type {{move: Move, meantForTarget: boolean}[]} */ #waiting = [];
  /** A handle's action holds for as long as nothing else acts. @type {{handle: Handle, scene: Scene} | null} */
  #dragged = null;
  /** The scene that the result's `current` speaks of. @type {Scene} */
  #judged = scene;

  /** Make this after the panel's fitter watches the scene. @param {number} id @param {PlotInput} input @param {AbortSignal} signal */
  constructor(id, input, signal) {
    this.id = id;
    this.input = input;
    input.intercept = (hand) => this.#click(hand);
    watch(
      () => [scene.chosen, scene.look?.topic, scene.source],
      () => this.#waiting.splice(0),
      signal,
    );
    watch(
      () => [resultOf(id).fit, input.plot.frame],
      () => this.#show(),
      signal,
    );
    watch(
      () => [resultOf(id), scene.panels, scene.look],
      () => this.#catchUp(),
      signal,
    );
  }

  get #marks() {
    return resultOf(this.id).fit?.reply.boundary.marks ?? [];
  }

  get #target() {
    return scene.look ? this.#marks.find(({ kind }) => kind === "target") : undefined;
  }

  /** Whether the marks on show were made for the scene as it is. */
  get #fresh() {
    const { fit, current } = resultOf(this.id);
    return !fit || alike(fit.scene, scene) || (current && alike(this.#judged, scene));
  }

  /** @param {Hand} hand */
  #click(hand) {
    const shown = resultOf(this.id).fit?.scene.look;
    const sameTopic = Boolean(scene.look) && shown?.topic === scene.look?.topic;
    // A button of the topic has been pressed, and its reply may bring a target.
    const undecided = !this.#fresh && shown !== scene.look && session.connection === "ready";
    if (!sameTopic || !(this.#target || undecided)) return false;
    this.#waiting.push({ move: { hand }, meantForTarget: Boolean(this.#target) });
    this.#next();
    return true;
  }

  /** @param {Handle} handle @param {Pair} place */
  #drag(handle, place) {
    this.#waiting = this.#waiting.filter(({ move }) => !("handle" in move && move.handle === handle));
    this.#waiting.push({ move: { handle, place }, meantForTarget: false });
    this.#next();
  }

  #catchUp() {
    this.#judged = scene;
    this.#next();
  }

  #next() {
    while (this.#waiting.length > 0) {
      const { move, meantForTarget } = this.#waiting[0];
      const goesOn = "handle" in move && this.#dragged?.handle === move.handle && alike(this.#dragged.scene, scene);
      if (!goesOn && !this.#fresh) return;
      this.#waiting.shift();
      if ("handle" in move) {
        act(move.handle.mark.action, { $x: move.place[0], $y: move.place[1] });
        this.#dragged = { handle: move.handle, scene };
      } else if (this.#target) act(this.#target.action, { $x: move.hand.place[0], $y: move.hand.place[1] });
      else if (!meantForTarget) this.input.click(move.hand);
    }
  }

  #show() {
    const { frame, surface } = this.input.plot;
    const { fit } = resultOf(this.id);
    const wanted = frame ? this.#marks.filter(({ kind }) => kind === "handle") : [];
    for (const handle of this.#handles.splice(wanted.length)) handle.remove();
    if (!frame || !fit) return;
    for (const [i, mark] of wanted.entries()) {
      if (!this.#handles[i]) {
        this.#handles[i] = new Handle(this.input, (place) => this.#drag(this.#handles[i], place));
        surface.append(this.#handles[i].element);
      }
      this.#handles[i].show(mark, /** @type {Pair} */ (frame.pixels(fit.reply.boundary.view, mark.at)));
    }
  }
}

/** A real button, so that the keyboard can move it too. */
class Handle {
  /** @type {Mark} */ mark = { kind: "handle" };
  /** @type {Pair} */ #at = [0, 0];
  #held = false;

  /** @param {PlotInput} input @param {(place: Pair) => void} moved */
  constructor(input, moved) {
    this.input = input;
    this.moved = moved;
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
        const arrow = ARROWS[event.key];
        const stride = event.shiftKey ? 1 : 6;
        if (!arrow) return;
        event.preventDefault();
        this.#drag([this.#at[0] + stride * arrow[0], this.#at[1] + stride * arrow[1]]);
      },
    });
  }

  /** @param {Mark} mark @param {Pair} at */
  show(mark, at) {
    this.mark = mark;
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
    const { moves } = this.mark;
    const { frame } = this.input.plot;
    this.#put([moves.includes("x") ? x : this.#at[0], moves.includes("y") ? y : this.#at[1]]);
    if (frame) this.moved(frame.place(this.#at));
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
