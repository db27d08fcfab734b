/** A figure as a lesson shows it. A goal is judged on the same digits, so that the text and the tick never disagree. */

import { number, percent, twoDecimals } from "../lib/format.js";
import { OWN_DIGITS } from "../state/figures.js";
import { lookUp } from "./conditions.js";

/** @import {Facts} from "./types.js" */

/** The start of a reference, which names its panel. @param {string} path */
const panelIn = (path) => path.match(/^(start\.)?[^.]+/)?.[0];

/** A panel's own figure has as many digits as on the panel. @param {Facts} facts @param {string} path */
function digitsOf(facts, path) {
  const panel = panelIn(path);
  return path === `${panel}.${lookUp(facts, `${panel}.headline.field`)}` ? OWN_DIGITS : 3;
}

/** A classifier's scores and errors are shares of its points; in regression they are not. @param {Facts} facts @param {string} path */
export function isShare(facts, path) {
  return (
    /(\.(accuracy|precision|recall|f1|cv\.spread)|_score|_error)$/.test(path) &&
    lookUp(facts, `${panelIn(path)}.train.accuracy`) !== undefined
  );
}

/** @param {Facts} facts @param {string} path @param {number} [digits] */
export function inWords(facts, path, digits = digitsOf(facts, path)) {
  const value = lookUp(facts, path);
  if (typeof value !== "number") return typeof value === "string" ? value : null;
  if (isShare(facts, path)) return percent(value);
  // To the places that the panels print, so that the two never seem to disagree.
  return /\.(r2|adjusted_rand_index|cv\.spread)$/.test(path) ? twoDecimals(value) : number(value, digits);
}

/** The number that `inWords` writes: 0.865 for “86.5%”. Any other value is as it is. @param {Facts} facts @param {string} path @param {number} [digits] */
export function displayed(facts, path, digits) {
  const value = lookUp(facts, path);
  if (typeof value !== "number") return value;
  return Number(inWords(facts, path, digits)?.replaceAll("−", "-").replaceAll(",", "").replace("%", "e-2"));
}
