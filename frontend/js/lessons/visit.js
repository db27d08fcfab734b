/** One visit to one step: the scene that it began with, and the figures as they now stand. */

import { resultOf } from "../state/results.js";
import { notify, scene, session, watch } from "../state/store.js";
import { scoring } from "./facts.js";
import { assess } from "./judge.js";
import { sameWork } from "./work.js";

/** @import {Scene} from "../state/types.js" */
/** @import {Facts, Step} from "./types.js" */

export class Visit {
  /** @type {Facts | null} */ facts = null;
  /** @type {import("./judge.js").Verdict | null} */ verdict = null;
  /** @type {Scene | null} */ #measured = null;
  #busy = false;

  /** @param {Step} step @param {Scene} start @param {AbortSignal} signal ends the visit */
  constructor(step, start, signal) {
    this.signal = signal;
    this.step = step;
    this.start = start;
    watch(
      () => [scene.points, scene.panels, scene.classes, scene.probe, scoring(scene), resultOf(scene.chosen)],
      // The wall's watchers come first, so by then it is known whether its fit is still current.
      () => queueMicrotask(() => this.#measure()),
      signal,
    );
  }

  /** Whether the figures and the verdict are those of the scene as it is. */
  get current() {
    const was = this.#measured;
    return was !== null && sameWork(was, scene) && was.probe === scene.probe && scoring(was) === scoring(scene);
  }

  get passed() {
    return this.current && !session.gesturing && Boolean(this.verdict?.passed);
  }

  async #measure() {
    // Waiting for the plot lets its fit serve here too, and keeps the text from running ahead of the picture.
    const waiting = scene.chosen !== null && !resultOf(scene.chosen).current;
    if (this.#busy || this.signal.aborted || this.current || waiting) return;
    const { step, start } = this;
    const now = scene;
    this.#busy = true;
    const { facts, verdict } = await assess(step, now, start);
    this.facts = facts;
    this.#measured = now;
    this.#busy = false;
    this.verdict = verdict;
    notify();
    this.#measure();
  }
}
