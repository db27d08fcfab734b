/** A plot to look at, not to draw in, which can show a message in its picture's place. */

import { fill, h, onAbort, set } from "../lib/dom.js";
import { Plot } from "../plot/plot.js";
import { scene } from "../state/store.js";
import { comparedView } from "./view.js";

/** @import {Fit, Reply, Task} from "../state/types.js" */

export class Picture {
  #life = new AbortController();
  #plot = new Plot(scene.wall, this.#life.signal, comparedView);
  #notice = h("p", { class: "notice alone", role: "status" });
  #source = scene.source;
  /** @type {Fit | null} */
  #fit = null;
  element = h("div", { class: "picture" }, this.#plot.element, this.#notice);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    onAbort(signal, () => this.#life.abort());
  }

  /** Null until the plot has a size. */
  get frame() {
    return this.#plot.frame;
  }

  /** What it shows, unless that is outdated. @param {string} name @param {string} text @returns {import("./types.js").Plotted[]} */
  plotted(name, text) {
    const { frame, task } = this.#plot;
    return this.#fit && frame ? [{ name, text, task, frame, fit: this.#fit }] : [];
  }

  /** Fade the picture until its successor comes; one of other data or another task goes at once. @param {Task} task */
  outdate(task) {
    if (task !== this.#plot.task) {
      const old = this.#plot;
      this.#life.abort();
      this.#life = new AbortController();
      this.#plot = new Plot(task, this.#life.signal, comparedView);
      old.element.replaceWith(this.#plot.element);
    }
    if (scene.source !== this.#source) this.#plot.show(null);
    this.#source = scene.source;
    this.#fit = null;
    fill(this.#notice);
    this.element.classList.add("outdated");
  }

  /** @param {Reply} reply to a fit @param {string} description */
  showFit(reply, description) {
    this.#show({ reply, scene, step: null }, description);
  }

  /** Marks that belong to no one model. @param {Pick<Reply, "boundary" | "classes">} reply @param {Task} task whose colours they take @param {string} description */
  showMarks({ boundary, classes }, task, description) {
    const reply = /** @type {Reply} */ (/** @type {unknown} */ ({ task, classes, boundary, predictions: [] }));
    // It predicts no points, so none is marked as a mistake or coloured as a cluster.
    this.#show({ reply, scene: { ...scene, points: [] }, step: null }, description);
  }

  /** @param {string} message */
  say(message) {
    this.#show(null, "A plot of the points alone.");
    fill(this.#notice, message);
  }

  /** @param {Fit | null} fit @param {string} description */
  #show(fit, description) {
    this.#fit = fit;
    this.#plot.show(fit);
    set(this.#plot.surface, { role: "img", "aria-label": description });
    fill(this.#notice);
    this.element.classList.remove("outdated");
  }
}
