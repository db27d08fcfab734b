/** Plotly, as this page uses it. */

import { FONT } from "./theme.js";

/** @type {any} */
export const Plotly = /** @type {any} */ (globalThis).Plotly;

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
