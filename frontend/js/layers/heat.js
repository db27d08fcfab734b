/** A number from −1 to 1 at every place: one colour below 0 and another above, stronger the further from it. */

import { h } from "../lib/dom.js";

/** @import {Theme} from "../lib/theme.js" */
/** @import {Mark} from "../state/types.js" */
/** @import {Layer} from "./index.js" */

const LEVELS = 127;
const UNDER_POINTS = 0.34;

/** For negative and positive. They are no class's colours, since a sign is not an answer. @param {Theme} theme */
export const signColors = (theme) => [theme.clusters[3], theme.clusters[0]];

/**
 * A mark's values, which are signed bytes from the top left, as an image.
 * @param {Mark} mark
 * @param {string[]} colors as #rrggbb, for negative and positive
 * @param {number} strongest the opacity at ±1
 */
export function heatImage({ width, values }, colors, strongest) {
  const levels = Int8Array.from(atob(values), (byte) => byte.charCodeAt(0));
  const [below, above] = colors.map((color) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16)));
  const image = new ImageData(width, levels.length / width);
  for (const [i, level] of levels.entries()) {
    image.data.set(level < 0 ? below : above, 4 * i);
    image.data[4 * i + 3] = (255 * strongest * Math.abs(level)) / LEVELS;
  }
  const canvas = h("canvas", { width, height: image.height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas;
}

/** @type {Layer} */
export function heat({ pen, pixels, theme }, mark) {
  const [x0, y0, x1, y1] = pixels([0, 1, 1, 0]);
  pen.image(heatImage(mark, signColors(theme), UNDER_POINTS), x0, y0, x1, y1, true);
}
