/** What a tool is, and what it knows of the hand that holds it. One stroke is one undo step. */

import { scene } from "../state/store.js";

/** @import {Pair, Point} from "../state/types.js" */
/** @import {Stage} from "../plot/stage.js" */

/**
 * @typedef {object} Hand
 * @property {import("../plot/frame.js").Frame} frame
 * @property {Pair} pixel
 * @property {Pair} place in the data's units, and within the plot
 * @property {number} reach how many pixels away it can still take hold of a point
 *
 * @typedef {{move: (hand: Hand) => void, end?: () => void}} Stroke
 *
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} hint
 * @property {string} key
 * @property {import("../lib/icons.js").IconName} icon
 * @property {boolean} [drags] it needs a finger's strokes; with other tools a finger taps, and a swipe scrolls the page
 * @property {(hand: Hand) => Stroke} start
 * @property {(stage: Stage, hand: Hand) => void} [drawCursor]
 */

/** In pixels. @param {Hand} hand @param {Point} point */
export const distanceTo = ({ frame, pixel }, { x, y }) => Math.hypot(frame.px(x) - pixel[0], frame.py(y) - pixel[1]);

/** @param {Hand} hand */
export function nearestPoint(hand) {
  /** @type {Point | null} */
  let nearest = null;
  let least = hand.reach;
  for (const point of scene.points) {
    const distance = distanceTo(hand, point);
    if (distance > least) continue;
    nearest = point;
    least = distance;
  }
  return nearest;
}

/** The radius of the brush and the eraser, in pixels. @param {Hand} hand */
export const nibOf = ({ frame }) => Math.max(0.065 * Math.min(frame.width, frame.height), 12);

/** @param {Stage} stage @param {Hand} hand */
export const drawNib = ({ pen, theme }, hand) =>
  pen.circle(...hand.pixel, nibOf(hand), { color: theme.ink, width: 1, alpha: 0.6, dash: [3, 3] });
