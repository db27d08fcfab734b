/** Boundaries, margins, curves and trails. */

/** @import {Layer} from "./index.js" */

/** @type {Record<string, {width: number, alpha?: number, dash?: number[], accent?: boolean}>} */
const STYLES = {
  boundary: { width: 1.5, alpha: 0.9 },
  fit: { width: 2 },
  margin: { width: 1, alpha: 0.6, dash: [4, 4] },
  split: { width: 0.8, alpha: 0.22 },
  faint: { width: 0.9, alpha: 0.17 },
  link: { width: 0.8, alpha: 0.45 },
  trail: { width: 2.4 },
  accent: { width: 2.2, accent: true },
  slack: { width: 1.2, alpha: 0.8, accent: true },
};

/** @type {Layer} */
export function lines({ pen, pixels, color, theme, weight }, mark) {
  const { width, alpha, dash, accent } = STYLES[mark.style];
  const path = pixels(mark.path);
  const plain = accent ? theme.accent : mark.style === "fit" ? theme.curves[0] : theme.ink;
  const paint = mark.color === null ? plain : color(mark.color);
  pen.stroke(path, { color: paint, width: width * weight, alpha, dash: dash?.map((length) => length * weight) });
  if (mark.style !== "trail") return;
  for (let i = 0; i < path.length - 2; i += 2) {
    pen.circle(path[i], path[i + 1], 1.6 * weight, { color: theme.ink, width: 1.2 * weight });
  }
}
