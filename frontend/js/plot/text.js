/** Measuring text, and fitting it into a width. */

import { FONT } from "../lib/theme.js";

const RULER_SIZE = 100;
/** One for each weight, since setting a font has the browser work out the whole page's styles. @type {Map<number, CanvasRenderingContext2D>} */
const rulers = new Map();

/** In pixels. @param {string} text @param {number} size @param {number} weight by default a pen's */
export function widthOf(text, size, weight = 600) {
  let ruler = rulers.get(weight);
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    ruler.font = `${weight} ${RULER_SIZE}px ${FONT}`;
    rulers.set(weight, ruler);
  }
  return (ruler.measureText(text).width * size) / RULER_SIZE;
}

/** The text, cut short if it is wider than the room. @param {string} text @param {number} size @param {number} room */
export function within(text, size, room, weight = 600) {
  if (widthOf(text, size, weight) <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && widthOf(`${letters.join("")}…`, size, weight) > room) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Items in as few rows as fit the room. One that is too wide has a row to itself.
 * @template Item
 * @param {Item[]} items
 * @param {(row: Item[]) => number} width
 * @param {number} room
 */
export function inRows(items, width, room) {
  /** @type {Item[][]} */
  const rows = [];
  for (const item of items) {
    const last = rows.at(-1);
    if (last && width([...last, item]) <= room) last.push(item);
    else rows.push([item]);
  }
  return rows;
}

/** The whole text as lines, broken after spaces and underscores. @param {string} text @param {number} size @param {number} room */
export function wrapped(text, size, room, weight = 600) {
  /** @param {string[]} words */
  const line = (words) => words.join("").trimEnd();
  return inRows(text.split(/(?<=[ _])/), (words) => widthOf(line(words), size, weight), room).map(line);
}

/** On one line, and without the characters that XML forbids. @param {string} text */
export const printable = (text) => text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
