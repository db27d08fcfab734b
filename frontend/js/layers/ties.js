/** Marks for clusters that have no region: lines that tie their points together, and their numbers. */

import { write } from "./annotations.js";

/** @import {Layer} from "./index.js" */

/** Straight lines, each from one place to the next and in a colour of its own. @type {Layer} */
export function links({ pen, pixels, color, weight }, mark) {
  const at = pixels(mark.at);
  /** @type {Map<number, number[]>} */
  const paths = new Map();
  for (const [i, index] of mark.color.entries()) {
    if (!paths.has(index)) paths.set(index, []);
    paths.get(index)?.push(...at.slice(4 * i, 4 * i + 4), NaN, NaN);
  }
  for (const [index, path] of paths) pen.stroke(path, { color: color(index), width: 1.3 * weight, alpha: 0.6 });
}

/** A cluster's number above one of its points, so that colour is not all that tells clusters apart. @type {Layer} */
export function tags(stage, mark) {
  const { pixels, color, ordinal, theme, weight, radius } = stage;
  const at = pixels(mark.at);
  for (const [i, index] of mark.color.entries()) {
    const type = { color: color(index), size: 14 * weight, halo: theme.paper };
    write(stage, at[2 * i], at[2 * i + 1] - radius - 9 * weight, `${ordinal(index) + 1}`, type);
  }
}
