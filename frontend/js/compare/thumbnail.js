/** A small picture of a fit, by which to know its row on the scoreboard. */

import { h } from "../lib/dom.js";
import { Frame } from "../plot/frame.js";
import { CanvasPen } from "../plot/pen.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { scene, session } from "../state/store.js";

const MOST_POINTS = 200;

export const thumbnailFrame = () => new Frame(scene.view, scene.source.equal, 96, 64);

/** Blank until there is a fit. @param {import("../state/types.js").Fit | null | undefined} fit */
export function thumbnail(fit) {
  const canvas = h("canvas", { "aria-hidden": true });
  if (!fit) return canvas;
  const [pen, frame, { reply }] = [new CanvasPen(canvas), thumbnailFrame(), fit];
  pen.reset(frame, 2 * devicePixelRatio);
  const every = Math.ceil(fit.scene.points.length / MOST_POINTS);
  const points = fit.scene.points.filter((point, i) => !point.test && i % every === 0);
  const stage = stageFor(pen, frame, fit.scene, reply, { theme: session.theme, presenting: false });
  // Rings and numbered centres would be blots at this size.
  const marks = reply.boundary.marks.filter(({ kind }) => kind !== "rings" && kind !== "centres");
  drawStill({ ...stage, radius: points.length > 30 ? 1 : 2, weight: 0.55 }, marks, points, reply.task, fit);
  return canvas;
}
