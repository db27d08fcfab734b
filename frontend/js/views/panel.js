/** One model on the wall: its name and score, its plot, and its main control. */

import { button, fill, h, onAbort, set, uniqueId } from "../lib/dom.js";
import { icon, iconButton, relabel } from "../lib/icons.js";
import { Fitter } from "../net/fitter.js";
import { Handles } from "../plot/handles.js";
import { PlotInput } from "../plot/input.js";
import { Plot } from "../plot/plot.js";
import { modelOf, variantOf } from "../state/catalog.js";
import { headline, spoken } from "../state/figures.js";
import { isOutOfOrder, whatIsMissing } from "../state/own-models.js";
import * as panels from "../state/panels.js";
import { togglePlay } from "../state/player.js";
import { resultOf } from "../state/results.js";
import { stepOf } from "../state/scene.js";
import { scene, session, watch } from "../state/store.js";
import { firstClick, ignoreSecondPress } from "./clicks.js";
import { slimControl } from "./controls.js";

/** @import {Panel} from "../state/types.js" */

const NOTICEABLE = 350;

export class PanelView {
  /** Aborted when the panel leaves the wall. */
  life = new AbortController();
  #timer = 0;
  #name = button({ class: "panel-name", onclick: () => panels.choose(this.panel.id) });
  #scores = h("p", { class: "scores" });
  #notice = h("p", { class: "notice" });
  #summary = h("p", { class: "unseen", id: uniqueId() });
  #step = h("span", { class: "step-badge" });
  #handwork = button({ class: "by-hand", onclick: (event) => this.#clearHandwork(event) });
  #open = button({ class: "open", onclick: () => this.#toggleOpen() });
  #play = iconButton("play", "Play", () => {
    panels.choose(this.panel.id);
    togglePlay();
  });

  /**
   * @param {Panel} panel
   * @param {() => unknown} tryAgain what to do when a person asks, after the server has failed
   * @param {{controls?: import("../state/catalog.js").Control[], fixed?: boolean}} options the settings under the
   *   plot, and whether the panel does without its buttons
   */
  constructor(panel, tryAgain, { controls, fixed } = {}) {
    const { id } = panel;
    const { signal } = this.life;
    this.panel = panel;
    this.tryAgain = tryAgain;
    this.plot = new Plot(panel.task, signal);
    this.fitter = new Fitter(id, signal);
    this.controls = (controls ?? variantOf(panel).controls.filter(({ place }) => place === "panel")).map((control) => ({
      control,
      ...slimControl(panels.suitedControl(panel, control), (value) => panels.setControl(id, control, value)),
    }));
    const copy = iconButton(
      "copy",
      "Duplicate",
      firstClick(() => panels.addPanels([this.panel], id)),
    );
    const remove = iconButton(
      "close",
      "Remove",
      firstClick(() => panels.removePanel(id)),
    );
    for (const element of [copy, remove]) element.classList.add("rare");
    for (const element of [copy, remove, this.#play, this.#open]) element.hidden = Boolean(fixed);
    this.plot.element.append(this.#notice, this.#step);
    this.#play.classList.add("play");
    set(this.plot.surface, { "aria-describedby": this.#summary.id });
    this.element = h(
      "section",
      { class: "panel", "data-model": panel.model, "data-id": id },
      h(
        "header",
        {},
        h("h2", { ondblclick: () => fixed || this.#toggleOpen() }, this.#name),
        this.#scores,
        this.#handwork,
        copy,
        remove,
      ),
      this.plot.element,
      h("footer", {}, ...this.controls.map(({ element }) => element), this.#play, this.#open),
      this.#summary,
    );
    // Choosing comes first, so that it is no part of the stroke that the same press begins.
    // A finger chooses as it lifts, since it may only be scrolling past.
    for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) {
      const chooses = (/** @type {PointerEvent} */ event) => (event.pointerType === "touch") === (type === "pointerup");
      this.element.addEventListener(type, (event) => chooses(event) && panels.choose(id), { capture: true });
    }
    onAbort(signal, () => clearTimeout(this.#timer));

    watch(
      () => [resultOf(id).current],
      () => this.#showEffort(),
      signal,
    );
    watch(
      () => [scene.panels, scene.source, ...panels.namedValuesOf(id)],
      () => this.#showSettings(),
      signal,
    );
    watch(
      () => [
        scene,
        this.plot.frame,
        session.gesturing,
        ...(variantOf(panel).combines ? scene.panels.map(isOutOfOrder) : []),
      ],
      () => this.#refit(),
      signal,
    );
    watch(
      () => [resultOf(id).fit, resultOf(id).refusal, this.plot.frame, variantOf(panel)],
      () => this.#showResult(),
      signal,
    );
    watch(
      () => [scene.chosen, scene.look, session.playing, scene.together],
      () => this.#showState(),
      signal,
    );
    this.handles = new Handles(id, new PlotInput(this.plot), signal);
  }

  /** Ask again, if the server failed this panel. */
  retry() {
    if (resultOf(this.panel.id).refusal?.field === "server") this.fitter.retry();
  }

  #toggleOpen() {
    panels.toggleOpen(this.panel);
    // Where the page scrolls, the panel has just moved.
    requestAnimationFrame(() => this.element.scrollIntoView({ block: "nearest" }));
  }

  /** @param {MouseEvent} click */
  #clearHandwork(click) {
    ignoreSecondPress(click);
    panels.clearByHand(this.panel.id);
  }

  #showSettings() {
    const { id, model, task } = this.panel;
    const now = scene.panels.find((panel) => panel.id === id && panel.model === model && panel.task === task);
    if (!now) return;
    this.panel = now;
    const name = panels.nameOf(now);
    const distinction = panels.distinctionOf(now);
    const values = panels.valuesOf(now);
    fill(this.#name, modelOf(now).title, distinction && " ", distinction && h("small", {}, distinction));
    const handwork = panels
      .byHand(now)
      .map(({ custom }) => custom)
      .join(", ");
    fill(this.#handwork, h("span", {}, handwork), icon("close"));
    set(this.#handwork, { hidden: !handwork, title: "Clear", "aria-label": `${handwork}: clear` });
    set(this.element, { "aria-label": name }).classList.toggle("handmade", Boolean(handwork));
    set(this.plot.surface, { "aria-label": `Plot of ${name}. Arrow keys move a crosshair, and Enter uses the tool.` });
    for (const { control, element, show } of this.controls) {
      element.hidden = !panels.applies(control, values);
      show(values[control.name], resultOf(id).fit?.reply.summary[control.name]);
    }
  }

  #refit() {
    const { frame } = this.plot;
    if (!frame || !scene.panels.includes(this.panel)) return;
    const sharp = Math.max(frame.width, frame.height) > 420 && !session.gesturing && !session.playing;
    this.fitter.want(this.panel, { x: frame.x, y: frame.y, resolution: sharp ? 512 : 256 });
  }

  #showResult() {
    const { fit, refusal } = resultOf(this.panel.id);
    this.plot.show(fit);
    const figures = fit ? headline(fit.reply) : [];
    const whole = fit?.reply.subject && h("small", {}, "whole model:");
    fill(this.#scores, whole, ...figures.map(({ label, value }) => h("span", {}, h("small", {}, `${label} `), value)));
    fill(this.#summary, fit ? spoken(fit) : refusal?.cause);
    const { stop, steps = [], step = null, subject, summary } = fit?.reply ?? {};
    const stepping = fit?.step !== null && step !== null && `step ${step + 1} of ${steps.length}`;
    fill(this.#step, [subject, stepping].filter(Boolean).join(" · "));

    const unfinished = stop && (!stop.converged || steps.length === 0) ? stop.reason : "";
    fill(this.#notice, ...(refusal ? this.#refused(refusal) : [summary?.notice ?? unfinished]));
    this.element.classList.toggle("with-notice", this.#notice.hasChildNodes());
    this.#notice.classList.toggle("alone", Boolean(refusal));
    this.#notice.classList.toggle("wide", refusal?.field === "model");
  }

  /** Why there is no model, and the way out. @param {{field: string, cause: string}} refusal */
  #refused({ field, cause }) {
    if (field === "server") return [cause, button({ onclick: this.tryAgain }, "Try again")];
    if (field === "model") {
      // Under the cause stand the place in the person's code, and that line.
      const [what, where, code] = (variantOf(this.panel).missing ? whatIsMissing(this.panel) : cause).split("\n");
      return [h("span", { class: "fault" }, what, where && h("small", {}, where), code && h("code", {}, code))];
    }
    const control = variantOf(this.panel).controls.find(({ name }) => field === `params.${name}`);
    if (!control || !(control.name in this.panel.params)) return [cause];
    const reset = button({ onclick: () => panels.resetPanel(this.panel.id) }, "Reset settings");
    return [cause.replace(/^This\b/, control.label), reset];
  }

  #showEffort() {
    /** @param {boolean} slow */
    const mark = (slow) => set(this.element, { "aria-busy": slow }).classList.toggle("slow", slow);
    clearTimeout(this.#timer);
    if (resultOf(this.panel.id).current) mark(false);
    else this.#timer = setTimeout(() => mark(true), NOTICEABLE);
  }

  #showState() {
    const { id } = this.panel;
    const chosen = scene.chosen === id;
    const open = chosen && scene.look;
    const playing = session.playing && stepOf(scene, id) !== null;
    this.element.classList.toggle("chosen", chosen);
    set(this.#name, { "aria-pressed": chosen });
    const label = open ? "Back to the wall" : "Open, and see why";
    fill(set(this.#open, { title: label, "aria-label": label }), open ? "Back" : "Open");
    relabel(this.#play, playing ? "pause" : "play", playing ? "Pause" : "Play step by step");
  }
}
