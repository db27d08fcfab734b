/** Slides are light, whatever the screen is. A test holds these colours to those of the page's light theme. */

/** @type {import("../lib/theme.js").Theme} */
export const LIGHT = {
  paper: "#ffffff",
  ink: "#1b2433",
  muted: "#5d6879",
  grid: "#eef0f4",
  accent: "#d1175e",
  plain: "#7f90a6",
  neutral: "#6b7280",
  curves: ["#3949c9", "#b45309", "#0f766e"],
  classes: "#1f6fd0 #e8790c #0f9d76 #c2549d #b89a00 #35a9dd #c8361f #6b4fc8 #8a5a2b #55626e".split(" "),
  clusters: "#7c4fd6 #86a80f #e0507a #0c9aa8 #9c6b4e #3b4a9e #d9a400 #2f7d4f #b03ab0 #6f8594".split(" "),
};
