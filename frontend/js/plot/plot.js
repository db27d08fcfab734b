/**
 * A plot: Plotly draws the axes, and three canvases lie on them, for the picture, the points and what goes
 * on top. Each is repainted only when its own content changes, at most once a frame.
 */

import { drawMarks, liesOver } from "../layers/index.js";
import { drawOverlays } from "../layers/overlays.js";
import { h, onAbort, onResize } from "../lib/dom.js";
import { CONFIG, Plotly } from "../lib/plotly.js";
import { prefersStillness } from "../lib/theme.js";
import { stepDuration } from "../state/player.js";
import { notify, scene, session, watch } from "../state/store.js";
import { axesLayout, marginsFor, tickShape } from "./axes.js";
import { Frame, trimmed } from "./frame.js";
import { CanvasPen } from "./pen.js";
import { PointCanvas } from "./point-canvas.js";
import { markersFor, pointStylesOf } from "./point-styles.js";
import { stageFor } from "./stage.js";

/** @import {Fit, Task, View} from "../state/types.js" */
/** @import {Stage} from "./stage.js" */

const LONGEST_GLIDE = 550;
const MOST_POINTS_SWELLING = 2000;

export class Plot {
  /** Null while the plot is not on screen. @type {Frame | null} */
  frame = null;
  /** Draws the tool in the hand. @type {((stage: Stage) => void) | null} */
  cursor = null;
  /** Whether it names its axes. Whoever changes this calls `notify`. */
  titles = true;
  /** The share of the view that it leaves off at each edge. As above. */
  trim = 0;
  /** @type {Fit | null} */ #fit = null;
  /** @type {{since: number, length: number, from: ReturnType<typeof pointStylesOf>} | null} */ #glide = null;
  /** @type {Record<string, unknown[]>} */ #painted = {};
  #size = { width: 0, height: 0 };
  #request = 0;
  #ticks = "";
  #axes = h("div", { class: "axes", "aria-hidden": true });
  #canvases = [h("canvas"), h("canvas"), h("canvas")];
  #under = new CanvasPen(this.#canvases[0]);
  #points = new PointCanvas(this.#canvases[1]);
  #over = new CanvasPen(this.#canvases[2]);
  /** The rectangle inside the axes. */
  surface = h("div", { class: "surface" }, ...this.#canvases);
  element = h("div", { class: "plot" }, this.#axes, this.surface);

  /** @param {Task} task @param {AbortSignal} signal ends it @param {() => View} viewOf what it shows at least */
  constructor(task, signal, viewOf = () => scene.view) {
    this.task = task;
    onResize(
      this.element,
      ({ width, height }) => {
        this.#size = { width: Math.floor(width), height: Math.floor(height) };
        notify();
      },
      signal,
    );
    watch(
      () => [
        this.#size,
        viewOf(),
        scene.axes,
        scene.source.equal,
        this.#settledTicks(),
        session.presenting,
        this.titles,
        this.trim,
      ],
      () => this.#reframe(trimmed(viewOf(), this.trim, scene.axes)),
      signal,
    );
    watch(
      () => [this.frame, scene.points, scene.mistakes, scene.probe, session.theme, session.lit],
      () => this.repaint(),
      signal,
    );
    onAbort(signal, () => {
      cancelAnimationFrame(this.#request);
      Plotly.purge(this.#axes);
    });
  }

  /** The plot must not shift under the hand, so the room for ticks waits for a gesture to end. */
  #settledTicks() {
    if (!session.gesturing) this.#ticks = tickShape(scene);
    return this.#ticks;
  }

  get #type() {
    if (session.presenting) return this.#size.width > 260 ? 15 : 12;
    return this.#size.width > 400 ? 12 : 10;
  }

  /** @param {View} view */
  #reframe(view) {
    const { l, r, t, b } = marginsFor(scene, this.#type, this.titles);
    const width = this.#size.width - l - r;
    const height = this.#size.height - t - b;
    this.frame = width > 20 && height > 20 ? new Frame(view, scene.source.equal, width, height) : null;
    this.surface.style.cssText = `left:${l}px;top:${t}px;width:${width}px;height:${height}px`;
    this.element.style.setProperty("--foot", `${b}px`);
    notify();
  }

  /** @param {Fit | null} fit */
  show(fit) {
    const before = this.#fit;
    if (fit === before) return;
    this.#fit = fit;
    const stepped = fit && before && fit.step !== before.step && fit.scene.points === before.scene.points;
    const swells = pointStylesOf(fit) && scene.points.length <= MOST_POINTS_SWELLING;
    const length = Math.min(LONGEST_GLIDE, session.playing ? 0.9 * stepDuration() : Infinity);
    const glides = stepped && (swells || fit.reply.boundary.motion.length) && !prefersStillness.matches;
    this.#glide =
      glides && !session.gesturing ? { since: performance.now(), length, from: pointStylesOf(before) } : null;
    this.repaint();
  }

  repaint() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      if (this.frame) this.#paint(this.frame);
    });
  }

  /** Whether any of these differs from when this part was last painted. @param {string} part @param {unknown[]} content */
  #stale(part, content) {
    const before = this.#painted[part];
    this.#painted[part] = content;
    return !before || content.some((value, i) => value !== before[i]);
  }

  /** @param {Frame} frame */
  #paint(frame) {
    const fit = this.#fit;
    const glide = this.#glide;
    const { theme } = session;
    const progress = glide ? Math.min((performance.now() - glide.since) / glide.length, 1) : 1;
    const { marks: resting = [], motion = [] } = fit?.reply.boundary ?? {};
    const marks = motion[Math.floor(progress * (motion.length + 1))] ?? resting;
    const colored = { classes: (fit?.scene ?? scene).classes, points: scene.points };
    const stage = stageFor(this.#under, frame, colored, fit?.reply, session);

    if (this.#stale("axes", [frame, theme])) {
      const layout = axesLayout(scene, frame, theme, this.#type, this.titles);
      Plotly.react(this.#axes, [], layout, { ...CONFIG, staticPlot: true });
    }
    if (this.#stale("under", [frame, theme, marks])) {
      this.#under.reset(frame);
      drawMarks(stage, marks, "under");
    }
    const styles = pointStylesOf(fit);
    const restyled = styles || this.task === "clustering" || this.task === "anomaly";
    if (this.#stale("points", [frame, theme, scene.points, restyled && fit, styles && progress])) {
      if (styles && progress < 1) {
        const ease = progress * (2 - progress);
        styles.scale = styles.scale.map((to, row) => to * ease + (glide?.from?.scale[row] ?? 1) * (1 - ease));
      }
      this.#points.paint(frame, scene.points, markersFor(scene.points, this.task, fit, stage, styles));
    }
    // A top layer that was empty and stays so is left alone, which spares the browser copying it.
    const bare =
      !scene.mistakes && !scene.look && !scene.probe && !session.lit && !this.cursor && !marks.some(liesOver);
    if (this.#stale("over", [frame, bare]) || !bare) {
      const top = { ...stage, pen: this.#over };
      this.#over.reset(frame);
      drawMarks(top, marks, "over");
      drawOverlays(top, scene, fit, session.lit);
      this.cursor?.(top);
    }
    if (progress < 1) this.repaint();
  }
}
