/** Points that several clusters share, each cut into its shares. */

/** @import {Layer} from "./index.js" */

/** A slice's rim is drawn in straight pieces of at most this share of a turn. */
const PIECE = 1 / 24;

/** For each place, `shares` has a share for every cluster. @type {Layer} */
export function pies({ pen, pixels, color, theme, radius, weight }, mark) {
  const at = pixels(mark.at);
  const size = 1.35 * radius;
  for (const [i, shares] of mark.shares.entries()) {
    const x = at[2 * i];
    const y = at[2 * i + 1];
    /** @param {number} turn */
    const rim = (turn) => [x + size * Math.sin(2 * Math.PI * turn), y - size * Math.cos(2 * Math.PI * turn)];
    let from = 0;
    for (const [index, share] of shares.entries()) {
      if (share === 0) continue;
      const pieces = Math.ceil(share / PIECE);
      const arc = Array.from({ length: pieces + 1 }, (_, piece) => rim(from + (share * piece) / pieces));
      const slice = [x, y, ...arc.flat(), x, y];
      pen.fill(slice, { color: color(index) });
      pen.stroke(slice, { color: theme.paper, width: 0.6 * weight });
      from += share;
    }
  }
}
