/** A lesson's text as elements: `**terms**` in bold, formulas, links, and references that show the live figure. All else is plain. */

import { fill, h, set } from "../lib/dom.js";
import { inWords } from "./displayed.js";
import { latexView } from "./latex.js";
import { linesOf, piecesOf } from "./markup.js";

/** @import {Piece} from "./markup.js" */
/** @import {Facts} from "./types.js" */

/** “x ≤ 2” stays on one line. @param {string} text */
const unbroken = (text) => text.replace(/ ([=≤≥<>]) /g, "\u00a0$1\u00a0");

/** @param {Piece} piece @returns {Node | string} */
function element(piece) {
  if (piece.kind === "plain") return unbroken(piece.text);
  if (piece.kind === "formula") return latexView(piece);
  if (piece.kind === "figure")
    return h("span", { class: "figure", "data-path": piece.path, "data-digits": piece.digits }, "…");
  return h("a", { href: piece.href, title: piece.href, target: "_blank", rel: "noreferrer" }, ...elements(piece.text));
}

/** @param {string} text */
const elements = (text) => piecesOf(text).map(element);

/** @param {string} text */
export const phrase = (text) =>
  text.split(/\*\*(.+?)\*\*/).flatMap((part, i) => (i % 2 ? h("strong", {}, ...elements(part)) : elements(part)));

/** One paragraph a line. @param {string} text */
export const paragraphs = (text) => linesOf(text).map((line) => h("p", {}, ...phrase(line)));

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
