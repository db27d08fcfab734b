/** Fitting anyone's text onto a slide. */

import { FONT } from "../lib/theme.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** On one line, and without the characters that XML forbids. @param {string} text */
export const printable = (text) => text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");

/** As a pen writes it. @param {string} text @param {number} size */
export function widthOf(text, size) {
  ruler.font = `600 ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** The text, cut short if it is wider than the room. @param {string} text @param {number} size @param {number} room */
export function within(text, size, room) {
  if (widthOf(text, size) <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && widthOf(`${letters.join("")}…`, size) > room) letters.pop();
  return `${letters.join("")}…`;
}

/** The text as one line or two. @param {string} text @param {number} size @param {number} room */
export function twoLines(text, size, room) {
  const words = text.split(" ");
  let n = words.length;
  while (n > 1 && widthOf(words.slice(0, n).join(" "), size) > room) n--;
  return [words.slice(0, n), words.slice(n)].filter((line) => line.length).map((l) => within(l.join(" "), size, room));
}
