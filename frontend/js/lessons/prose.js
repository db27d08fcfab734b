/** A lesson's text as elements: `**terms**` in bold, and references that show the live figure. All else is plain. */

import { fill, h, set } from "../lib/dom.js";
import { REFERENCE } from "./conditions.js";
import { inWords } from "./displayed.js";

/** @import {Facts} from "./types.js" */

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
