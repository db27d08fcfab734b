/** A picture that is as large as its content: a title, the content, and a caption under it. */

import { wrapped } from "../plot/text.js";
import { EDGE, LINE, TOP } from "./layout.js";
import { drawLines, drawPaper, INK } from "./slide.js";
import { parsed, SvgSheet, sizeOf } from "./svg-sheet.js";

/**
 * @typedef {object} Content
 * @property {number} width
 * @property {number} height
 * @property {(sheet: SvgSheet, x: number, y: number) => void} draw with its corner there
 * @property {string} [axes] of its plots
 * @property {Parameters<typeof drawPaper>[3]} [keys] for the legend beside the title
 */

/** For sentences, where a pen's semibold would shout. */
export const PLAIN = { ...INK, weight: 400 };
const NARROWEST = 560;
const CAPTION = 17;
const GAP = 24;

/** @param {string} title @param {Content} content @param {string} caption @returns {string} SVG */
export function pageOf(title, content, caption) {
  const room = Math.ceil(Math.max(content.width, NARROWEST));
  const lines = caption ? wrapped(caption, CAPTION, room, PLAIN.weight) : [];
  const foot = TOP + content.height + CAPTION / 2;
  const size = { width: room + 2 * EDGE, height: Math.ceil(foot + lines.length * LINE * CAPTION + EDGE / 2) };
  const sheet = new SvgSheet(size, title, content.axes);
  drawPaper(sheet, size, title, content.keys ?? []);
  content.draw(sheet, EDGE + Math.floor((room - content.width) / 2), TOP);
  drawLines(sheet, EDGE, foot, lines, { ...PLAIN, size: CAPTION });
  return sheet.toString();
}

/** @param {Content} left @param {Content} right @returns {Content} */
export const sideBySide = (left, right) => ({
  width: left.width + GAP + right.width,
  height: Math.max(left.height, right.height),
  axes: left.axes ?? right.axes,
  draw(sheet, x, y) {
    left.draw(sheet, x, y);
    right.draw(sheet, x + left.width + GAP, y);
  },
});

/** A diagram, chart or table that has drawn itself. @param {import("../blocks/pictures.js").Picture} picture @returns {Promise<Content>} */
export async function contentOf(picture) {
  const drawn = parsed(await picture.svg());
  return { ...sizeOf(drawn), draw: (sheet, x, y) => sheet.place(drawn, x, y) };
}
