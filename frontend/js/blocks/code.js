/** An algorithm's source and its formula. The style sheet sets each as large as its longest line allows. */

import { fill, h, set } from "../lib/dom.js";

/** @import {BlockView} from "./index.js" */

/** @param {string[]} lines */
const columnsOf = (lines) => Math.max(...lines.map((line) => [...line].length));

/** A line that has to wrap goes on further in than it began. @param {string} text @param {(Node | string)[]} content */
const lineOf = (text, ...content) => h("span", { class: "line", style: `--indent:${text.search(/\S|$/)}` }, ...content);

/** @returns {BlockView} */
export function formula() {
  const element = h("div", { class: "formula", role: "figure", "aria-label": "Formula" });
  let shown = "";
  return {
    element,
    show({ text }) {
      if (text === shown) return;
      shown = text;
      const lines = shown.split("\n");
      set(element, { style: `--columns:${columnsOf(lines)}` });
      fill(element, ...lines.map((line) => lineOf(line, line)));
    },
  };
}

/** @returns {BlockView} */
export function code() {
  const element = h("figure", { class: "code" });
  let shown = "";
  return {
    element,
    show(block) {
      // The same source comes with every reply, and writing it again would drop a reader's selection.
      if (JSON.stringify(block) === shown) return;
      shown = JSON.stringify(block);
      /** @type {[style: string, text: string][][]} */
      const lines = block.lines;
      const texts = lines.map((tokens) => tokens.map(([, text]) => text).join(""));
      const numbered = lines.map((tokens, i) => {
        const words = tokens.map(([style, text]) => (style ? h("span", { class: `token-${style}` }, text) : text));
        return set(lineOf(texts[i], ...words), { "data-number": block.first_line + i });
      });
      fill(element, h("figcaption", {}, block.file), h("code", {}, ...numbered));
    },
  };
}
