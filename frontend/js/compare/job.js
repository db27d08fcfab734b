/** Work that follows the scene: it starts again when what it depends on changes, and shows how far it is. */

import { button, fill, h, onAbort } from "../lib/dom.js";
import { scene, watch } from "../state/store.js";

/** Milliseconds without a change before the server is asked, so that a slider's every stop is not. */
const REST = 150;

export class Job {
  #abort = new AbortController();
  #timer = 0;
  #work;
  #bar = h("progress", { "aria-label": "Progress" });
  #words = h("span");
  #button = button({ class: "outlined", onclick: () => (this.#state === "busy" ? this.#cancel() : this.#start()) });
  /** The progress bar and its Cancel button. Its `data-state` is busy, cancelled or done. */
  element = h("div", { class: "job" }, this.#words, this.#bar, this.#button);

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  constructor(work) {
    this.#work = work;
  }

  /**
   * Do the work now, and anew when the points or one of the inputs change.
   * @param {() => unknown[]} inputs
   * @param {() => void} outdate called at once on a change, to take down the answers that no longer hold
   * @param {AbortSignal} signal stops it for good
   */
  follow(inputs, outdate, signal) {
    let wait = 0;
    watch(
      () => [scene.points, scene.classes, scene.axes, ...inputs()],
      () => {
        outdate();
        this.#start(wait);
        wait = REST;
      },
      signal,
    );
    onAbort(signal, () => this.#halt());
  }

  /** @param {number} done @param {number} total @param {string} units */
  report(done, total, units) {
    Object.assign(this.#bar, { max: total, value: done });
    fill(this.#words, `${done} of ${total} ${units}`);
  }

  get #state() {
    return this.element.dataset.state;
  }

  set #state(state) {
    // The button is about to go, and must not take the keyboard's place with it.
    if (state === "done" && this.#button.matches(":focus")) {
      /** @type {HTMLElement | null} */ (this.element.closest("[tabindex]"))?.focus({ preventScroll: true });
    }
    this.element.dataset.state = state;
    fill(this.#button, state === "cancelled" ? "Resume" : "Cancel");
  }

  #start(wait = 0) {
    this.#halt();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.#state = "busy";
    this.#bar.value = 0;
    fill(this.#words, "Starting");
    this.#timer = setTimeout(async () => {
      try {
        await this.#work(signal);
        if (!signal.aborted) this.#state = "done";
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    }, wait);
  }

  #cancel() {
    this.#halt();
    this.#state = "cancelled";
    fill(this.#words, this.#bar.value ? `Stopped at ${this.#words.textContent}` : "Stopped");
  }

  #halt() {
    clearTimeout(this.#timer);
    this.#abort.abort();
  }
}
