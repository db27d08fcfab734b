/** The signs in a lesson's text: references, `$formulas$` and `[links](https://…)`. prose.js makes the elements. */

import { REFERENCE } from "./conditions.js";

/**
 * @typedef {{kind: "plain", text: string}
 *   | {kind: "figure", path: string, digits?: string}
 *   | {kind: "formula", latex: string, block: boolean}
 *   | {kind: "link", text: string, href: string}} Piece
 */

const LINK = /\[([^[\]\n]+)\]\((https?:\/\/(?:[^\s()]|\([^\s()]*\))+)\)/.source;
const BLOCK = /\$\$((?:\\[\s\S]|[^\\$])+)\$\$/.source;
/** Spaces inside both signs or neither, and no digit after it, so that “from $5 to $10” is no formula. */
const INLINE = /\$((?!\s)(?:\\.|[^\\$\n])+(?<!\s)| (?:\\.|[^\\$\n])+ )\$(?!\d)/.source;
/** What a backslash makes plain. */
const SIGN = `\\$|(?=${LINK})\\[`;
const PIECE = new RegExp([REFERENCE.source, BLOCK, INLINE, LINK, `\\\\(${SIGN})`].join("|"), "g");

/** @param {string} text @returns {Piece[]} */
export function piecesOf(text) {
  /** @type {Piece[]} */
  const pieces = [];
  let from = 0;
  for (const found of text.matchAll(PIECE)) {
    const [whole, path, digits, block, inline, label, href, escaped] = found;
    pieces.push({ kind: "plain", text: text.slice(from, found.index) + (escaped ?? "") });
    if (path) pieces.push({ kind: "figure", path, digits });
    else if (href) pieces.push({ kind: "link", text: label, href });
    else if (!escaped) pieces.push({ kind: "formula", latex: block ?? inline, block: Boolean(block) });
    from = found.index + whole.length;
  }
  return [...pieces, { kind: "plain", text: text.slice(from) }];
}

/** A text's lines that say something. A formula on a line of its own may be written over several. @param {string} text */
export const linesOf = (text) =>
  text
    .replace(PIECE, (piece) => (piece.startsWith("$$") ? piece.replaceAll("\n", " ") : piece))
    .split("\n")
    .filter((line) => line.trim());

/** A text in which no sign begins a formula or a link. @param {string} text */
export const literal = (text) =>
  text.replace(new RegExp(`${REFERENCE.source}|${SIGN}`, "g"), (found) => (found[0] === "{" ? found : `\\${found}`));

/** Where a step has text with such signs in it: each place's owner and key. @param {Record<string, any>} step @returns {[Record<string, any>, string][]} */
export function proseIn(step) {
  const { question, challenge } = step;
  const owners = [
    step,
    question,
    ...(question?.choices ?? []),
    challenge,
    ...(challenge?.goals ?? []),
    ...(challenge?.rules ?? []),
  ];
  return owners.flatMap((owner) =>
    ["text", "feedback", "hint", "done"].flatMap((key) =>
      typeof owner?.[key] === "string" ? [/** @type {[any, string]} */ ([owner, key])] : [],
    ),
  );
}

/** Bring a step of format 1, which had neither formulas nor links in its text, up to date in place. @param {Record<string, any>} step */
export function upgradeProse(step) {
  for (const [owner, key] of proseIn(step)) owner[key] = literal(owner[key]);
}
