/** LaTeX formulas. The server turns each into a tree of MathML elements, with attributes of layout only. */

import { fill, h, set, uniqueId } from "../lib/dom.js";
import { call, Refusal } from "../net/api.js";
import { mathElement } from "./formula.js";

/** @typedef {{tag: string, attributes: Record<string, string>, text: string, children: MathNode[]}} MathNode */
/** @typedef {{latex: string, block: boolean}} Latex */

/** @type {Map<string, MathNode>} */
const known = new Map();

/** It throws a Refusal that says what is wrong with the formula. @param {Latex} formula @returns {Promise<MathNode>} */
export async function converted({ latex, block }) {
  const key = block + latex;
  const tree = known.get(key) ?? (await call("formula", { latex, block }));
  known.set(key, tree);
  return tree;
}

/** @param {MathNode} node @returns {Element} */
const build = ({ tag, attributes, text, children }) => set(mathElement(tag, text, ...children.map(build)), attributes);

/** Its source stands in for a formula until that has come, and stays if it is faulty. @param {Latex} formula */
export function latexView(formula) {
  // Its id keeps `fill` from taking it for an equal that is still waiting.
  const view = h("span", { class: formula.block ? "latex block" : "latex", id: uniqueId() });
  const tree = known.get(formula.block + formula.latex);
  if (tree) return fill(view, build(tree));
  converted(formula).then(
    (tree) => fill(view, build(tree)),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      set(view, { title: error.message, "data-faulty": true });
    },
  );
  return fill(view, h("code", {}, formula.latex));
}
