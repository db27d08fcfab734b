/** A row of small pictures. They are plain canvases: a browser allows only about 16 WebGL plots at once. */

import { button, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { Frame } from "../plot/frame.js";
import { CanvasPen } from "../plot/pen.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { act } from "../state/panels.js";
import { session, watch } from "../state/store.js";

/** @import {BlockView} from "./index.js" */
/** @import {Action, Block, Fit, Mark} from "../state/types.js" */

const SIZE = { width: 96, height: 64 };
const MOST_POINTS = 150;

/** @param {Mark[]} marks @param {Fit} fit */
function thumbnail(marks, { reply, scene }) {
  const canvas = h("canvas");
  const [pen, frame] = [new CanvasPen(canvas), new Frame(scene.view, scene.source.equal, SIZE.width, SIZE.height)];
  // A picture covers the large plot's view and no more, so a thumbnail of another shape is cut down to it.
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const [low, high] = reply.boundary.view[axis];
    frame[axis] = [Math.max(frame[axis][0], low), Math.min(frame[axis][1], high)];
  }
  pen.reset(frame, 2 * devicePixelRatio);
  const every = Math.ceil(scene.points.length / MOST_POINTS);
  const points = scene.points.filter((point, i) => !point.test && (i * 0.618034) % 1 < 1 / every);
  const stage = stageFor(pen, frame, scene, reply, { ...session, presenting: false });
  drawStill({ ...stage, radius: points.length > 30 ? 1 : 2, weight: 0.55 }, marks, points, reply.task);
  return canvas;
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function strip(signal) {
  const element = h("div", { class: "strip" });
  /** @type {[Block, Fit] | null} */
  let shown = null;
  /** @param {Block} block @param {Fit} fit */
  const show = (block, fit) => {
    shown = [block, fit];
    /** @param {{label: string, note: string, marks: Mark[], action: Action, current: boolean}} item */
    const tile = ({ label, note, marks, action, current }) =>
      button(
        { "aria-pressed": current, title: `${label}: ${note}`, onclick: () => act(action) },
        thumbnail(marks, fit),
        h("span", {}, h("strong", {}, label), " ", h("small", {}, note)),
      );
    /** @param {"back" | "forward"} name @param {string} label @param {Action | null} action */
    const turn = (name, label, action) =>
      (block.earlier || block.later) &&
      Object.assign(
        iconButton(name, label, () => action && act(action)),
        { disabled: !action },
      );
    fill(
      element,
      turn("back", "Earlier ones", block.earlier),
      h("div", {}, ...block.items.map(tile)),
      turn("forward", "Later ones", block.later),
    );
  };
  watch(
    () => [session.theme],
    () => shown && show(...shown),
    signal,
  );
  return { element, show };
}
