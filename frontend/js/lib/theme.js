/** The colours of plots, which canvases and Plotly cannot take from the style sheet. */

export const LIGHT = {
  paper: "#ffffff",
  ink: "#1b2433",
  muted: "#5d6879",
  grid: "#eef0f4",
  accent: "#d1175e",
  plain: "#7f90a6",
  neutral: "#6b7280",
  curves: ["#3949c9", "#b45309", "#0f766e"],
  // Chosen to stay apart for colour-blind eyes; each class has a shape of its own as well.
  classes: "#1f6fd0 #e8790c #0f9d76 #c2549d #b89a00 #35a9dd #c8361f #6b4fc8 #8a5a2b #55626e".split(" "),
  clusters: "#7c4fd6 #86a80f #e0507a #0c9aa8 #9c6b4e #3b4a9e #d9a400 #2f7d4f #b03ab0 #6f8594".split(" "),
};

/** @typedef {typeof LIGHT} Theme */

/** @type {Theme} */
const DARK = {
  paper: "#171c26",
  ink: "#e8ecf3",
  muted: "#9ba6b8",
  grid: "#222936",
  accent: "#ff6b9f",
  plain: "#7c8ca3",
  neutral: "#aab2c0",
  curves: ["#9aa6ff", "#fbb040", "#4fd1c0"],
  classes: "#5aa2f5 #ffa03c #35c79c #e884c4 #e5cd45 #7fd6f7 #f5705a #a48cf5 #c6925f #a9b6c2".split(" "),
  clusters: "#ad8cf7 #b3d43f #f77fa3 #3cc8d6 #cf9f82 #8393e8 #f5c93c #63bd88 #e07be0 #a3b8c7".split(" "),
};

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
export const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';

export const currentTheme = () => (prefersDark.matches ? DARK : LIGHT);

/** Past the chosen colours, hues a golden angle apart. @param {Theme} theme @param {number} index */
export const clusterColor = (theme, index) =>
  theme.clusters[index] ??
  `hsl(${Math.round(index * 137.5) % 360} 55% ${(theme === DARK ? 60 : 38) + (index % 3) * 6}%)`;
