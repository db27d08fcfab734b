/** What a layer needs in order to draw: a pen, a frame, and the colours and sizes of this picture. */

import { NOISE } from "../layers/overlays.js";
import { clamp } from "../lib/format.js";
import { clusterColor } from "../lib/theme.js";
import { widthOf, within } from "./text.js";

/** @import {Reply, Scene, View} from "../state/types.js" */
/** @import {Theme} from "../lib/theme.js" */
/** @import {Frame} from "./frame.js" */

/**
 * @typedef {object} Stage
 * @property {import("./pen.js").Pen} pen
 * @property {Frame} frame
 * @property {Theme} theme
 * @property {number} weight multiplies every width and size; above 1 on large plots and on a projector
 * @property {number} radius of a point
 * @property {(fractions: (number | null)[]) => number[]} pixels of a mark's places
 * @property {(index: number) => string} color of the class or cluster that a mark names
 * @property {(text: string, size: number) => number} widthOf as the pen writes it
 * @property {(text: string, size: number, room: number) => string} within cuts it short to fit
 * @property {(index: number) => number} ordinal the number that a cluster goes by
 */

/** @typedef {Pick<Reply, "task" | "classes" | "colors"> & {boundary: {view: View}}} Pictured */

/** @param {Frame} frame @param {boolean} presenting */
export const weightOf = (frame, presenting) =>
  clamp(Math.min(frame.width, 1.35 * frame.height) / 340, 0.45, 1) ** 0.6 *
  clamp((Math.min(frame.width, 1.35 * frame.height) / 340) ** 0.45, 1, 1.5) *
  (presenting ? 1.3 : 1);

/** Points shrink in a crowd, by steps, so that one more point seldom redraws the rest. @param {number} n @param {number} weight */
export const radiusOf = (n, weight) =>
  weight *
  ([
    [30, 5.5],
    [400, 3.8],
    [1200, 3],
    [4000, 2.2],
    [10000, 1.6],
  ].find(([most]) => n <= most)?.[1] ?? 1.2);

/**
 * @param {import("./pen.js").Pen} pen
 * @param {Frame} frame
 * @param {Pick<Scene, "classes" | "points">} scene the one that the reply answered
 * @param {Pictured | undefined} reply
 * @param {{theme: Theme, presenting: boolean}} style
 * @returns {Stage}
 */
export function stageFor(pen, frame, scene, reply, { theme, presenting }) {
  const weight = weightOf(frame, presenting);
  /** @param {number} index */
  const ordinal = (index) => reply?.colors?.[index] ?? index;
  /** @param {number} index */
  const color = (index) => {
    if (reply?.task === "clustering") return index === NOISE ? theme.neutral : clusterColor(theme, ordinal(index));
    return (
      (reply?.task === "classification" && theme.classes[scene.classes.indexOf(reply.classes[index])]) || theme.plain
    );
  };
  const pixels = (/** @type {(number | null)[]} */ fractions) => frame.pixels(reply?.boundary.view ?? frame, fractions);
  const radius = radiusOf(scene.points.length, weight);
  return { pen, frame, theme, weight, radius, pixels, color, ordinal, widthOf, within };
}
