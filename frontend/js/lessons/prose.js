/** A lesson's text as elements: `**terms**` in bold, and references that show the live figure. All else is plain. */

import { fill, h, set } from "../lib/dom.js";
import { number, percent } from "../lib/format.js";
import { OWN_DIGITS } from "../state/figures.js";
import { lookUp, REFERENCE } from "./conditions.js";

/** @import {Facts} from "./types.js" */

/** The start of a reference, which names its panel. @param {string} path */
const panelIn = (path) => path.match(/^(start\.)?[^.]+/)?.[0];

/** A panel's own figure has as many digits as on the panel. @param {Facts} facts @param {string} path */
function digitsOf(facts, path) {
  const panel = panelIn(path);
  return path === `${panel}.${lookUp(facts, `${panel}.headline.field`)}` ? OWN_DIGITS : 3;
}

/** A classifier's scores and errors are shares of its points; in regression they are not. @param {Facts} facts @param {string} path */
function isShare(facts, path) {
  return (
    /(\.(accuracy|precision|recall|f1)|_score|_error)$/.test(path) &&
    lookUp(facts, `${panelIn(path)}.train.accuracy`) !== undefined
  );
}

/** “x ≤ 2” stays on one line. @param {string} text */
const unbroken = (text) => text.replace(/ ([=≤≥<>]) /g, "\u00a0$1\u00a0");

/** @param {string} text @returns {(Node | string)[]} */
function withFigures(text) {
  // Splitting gives the text before each reference, its path and its digits, in turn.
  const parts = text.split(REFERENCE);
  return parts.flatMap((part, i) => {
    if (i % 3 === 2) return [];
    return i % 3 === 0
      ? unbroken(part)
      : h("span", { class: "figure", "data-path": part, "data-digits": parts[i + 1] }, "…");
  });
}

/** @param {string} text */
export const phrase = (text) =>
  text.split(/\*\*(.+?)\*\*/).flatMap((part, i) => (i % 2 ? h("strong", {}, ...withFigures(part)) : withFigures(part)));

/** One paragraph a line. @param {string} text */
export const paragraphs = (text) =>
  text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => h("p", {}, ...phrase(line)));

/** @param {Facts} facts @param {string} path @param {number} [digits] */
export function inWords(facts, path, digits = digitsOf(facts, path)) {
  const value = lookUp(facts, path);
  if (typeof value !== "number") return typeof value === "string" ? value : null;
  if (isShare(facts, path)) return percent(value);
  // To the places that the panels print, so that the two never seem to disagree.
  return path.endsWith(".r2") ? value.toFixed(2).replace("-", "−") : number(value, digits);
}

/** Bring every reference inside an element up to date. @param {HTMLElement} within @param {Facts} facts */
export function showFigures(within, facts) {
  for (const figure of within.querySelectorAll("[data-path]")) {
    const path = figure.getAttribute("data-path") ?? "";
    const digits = Number(figure.getAttribute("data-digits")) || undefined;
    const words = inWords(facts, path, digits);
    set(figure, { "data-unknown": words === null });
    fill(figure, words ?? "–");
  }
}
