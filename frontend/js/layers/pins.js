/** Marks at single places: rings around points, and the centres of clusters. */

/** @import {Layer} from "./index.js" */

/** A style differs by more than its colour: violators are dashed, and validation points are boxed. @type {Layer} */
export function rings({ pen, pixels, theme, weight, radius }, mark) {
  const at = pixels(mark.at);
  const crowded = mark.at.length > 600;
  const loud = mark.style !== "support" && mark.style !== "validation";
  const style = {
    color: loud ? theme.accent : theme.ink,
    width: (loud && !crowded ? 1.4 : 0.9) * weight,
    alpha: crowded ? 0.4 : loud ? 1 : 0.7,
    dash: mark.style === "violator" && !crowded ? [2.5 * weight, 3 * weight] : [],
  };
  for (let i = 0; i < at.length; i += 2) {
    const x = at[i];
    const y = at[i + 1];
    const r = radius * ((mark.scale?.[i / 2] ?? 1) * 1.2 + 0.25 + 0.55 * (mark.size?.[i / 2] ?? 0.7));
    if (mark.style === "validation")
      pen.stroke([x - r, y - r, x + r, y - r, x + r, y + r, x - r, y + r, x - r, y - r], style);
    else pen.circle(x, y, r, style);
  }
}

/** Numbered, so that colour is not the only thing that tells clusters apart. @type {Layer} */
export function centres({ pen, pixels, theme, weight, color, ordinal }, mark) {
  const at = pixels(mark.at);
  const radius = (mark.color ? 9 : 4.5) * weight;
  for (let i = 0; i < at.length; i += 2) {
    const x = at[i];
    const y = at[i + 1];
    const index = mark.color?.[i / 2];
    const paint = mark.color ? color(index) : theme.ink;
    pen.marker(x, y, { shape: 0, color: paint, paper: theme.paper, radius, hollow: false, alpha: 1 });
    pen.circle(x, y, radius, { color: theme.ink, width: 1.5 * weight });
    if (mark.color && weight > 0.7)
      pen.text(x, y + 0.5, `${ordinal(index) + 1}`, { color: theme.paper, size: 11 * weight });
  }
}
