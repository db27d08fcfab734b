/** Plotly, as this page uses it. It is larger than all the rest, so the wall starts without it. */

import { h, set } from "./dom.js";
import { FONT } from "./theme.js";

/** Plotly itself, once it has arrived. @type {any} */
export let library = null;
/** The figures that wait for it, the newest of each element. @type {Map<Element, unknown[]>} */
const waiting = new Map();
const arrival = Promise.withResolvers();

/** Plotly's own functions, which may be called before it has arrived. */
export const Plotly = {
  /** @param {Element} element @param {unknown[]} figure */
  react: (element, ...figure) => (library ? library.react(element, ...figure) : waiting.set(element, figure)),
  /** @param {Element} element @param {object} change */
  relayout: (element, change) => library?.relayout(element, change),
  /** @param {Element} element */
  purge: (element) => (library ? library.purge(element) : waiting.delete(element)),
  /** @param {object} figure @param {object} options @returns {Promise<string>} */
  toImage: (figure, options) => arrival.promise.then(() => library.toImage(figure, options)),
};

/** Run Plotly's script, and draw what has waited. @param {string} src @returns {Promise<boolean>} whether it came */
export async function runPlotly(src) {
  const script = h("script", { src });
  const came = await new Promise((settle) => {
    document.head.append(set(script, { onload: () => settle(true), onerror: () => settle(false) }));
  });
  if (!came) return false;
  library = /** @type {any} */ (globalThis).Plotly;
  for (const [element, figure] of waiting) library.react(element, ...figure);
  waiting.clear();
  arrival.resolve(null);
  return true;
}

/** No toolbar, since its "Share chart" button would send the points to another host. */
export const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

/** Plotly reads tags and entities in every text, so people's words are escaped first. @param {string} text */
export const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {import("./theme.js").Theme} theme @param {number} size of the type */
export const baseLayout = (theme, size) => ({
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
  font: { family: FONT, size, color: theme.muted },
  showlegend: false,
});

/** @param {import("./theme.js").Theme} theme */
export const baseAxis = (theme) => ({ gridcolor: theme.grid, zeroline: false, fixedrange: true, ticks: "" });
