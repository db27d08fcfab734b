/**
 * Formulas as data. A formula is a string of symbols with spaces between them, or a list of a MathML tag
 * and its parts: `["mrow", "α =", ["mfrac", "1", "2"]]`. Only the tags below are made, and no attribute is taken.
 */

import * as is from "../keeping/shapes.js";
import { fill, set } from "../lib/dom.js";

/** @typedef {string | any[]} Formula */

const TAGS = ["mrow", "mfrac", "msub", "msup", "msubsup", "munder", "msqrt", "mtext"];
const DEEPEST = 6;
const MOST_PARTS = 20;
const LONGEST_PART = 120;

/** @returns {is.Check<Formula>} */
export const formulaShape =
  (depth = DEEPEST) =>
  (value, path) => {
    if (!Array.isArray(value)) return is.text(LONGEST_PART)(value, path);
    if (depth === 0) throw is.damage(path, "is nested too deeply");
    is.oneOf(TAGS)(value[0], `${path}[0]`);
    return is.list(formulaShape(depth - 1), MOST_PARTS)(value, path);
  };

/** @param {string} tag @param {(Node | string)[]} children */
export const mathElement = (tag, ...children) =>
  fill(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), ...children);

/** @param {string} text */
function symbol(text) {
  if (/^[\d.]+$/.test(text)) return mathElement("mn", text);
  return /^\p{L}/u.test(text) ? mathElement("mi", text) : set(mathElement("mo", text), { stretchy: "false" });
}

/** @param {string} text */
const symbolsIn = (text) => text.split(" ").filter(Boolean).map(symbol);

/** @param {Formula} formula @returns {Element} */
function build(formula) {
  if (typeof formula === "string") {
    const symbols = symbolsIn(formula);
    return symbols.length === 1 ? symbols[0] : mathElement("mrow", ...symbols);
  }
  const [tag, ...parts] = formula;
  // MathML drops the spaces at either end of a text.
  if (tag === "mtext") return mathElement(tag, parts.join("").replaceAll(" ", "\u00a0"));
  // In a row of its own, a leading + would be set as a sign and not as a sum.
  const inline = (/** @type {Formula} */ part) => (typeof part === "string" ? symbolsIn(part) : build(part));
  return mathElement(tag, ...parts.flatMap(tag === "mrow" ? inline : build));
}

/** @param {Formula} formula one that `formulaShape` has passed */
export const math = (formula) => set(mathElement("math", build(formula)), { display: "block" });
