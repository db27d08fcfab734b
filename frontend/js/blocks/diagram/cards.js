/** What a node says and how much room that takes. A card is as large as its words, so nothing on it is ever cut. */

import { number } from "../../lib/format.js";
import { inRows, widthOf, wrapped } from "../../plot/text.js";

/** @import {Node} from "./layout.js" */

/**
 * @typedef {object} Detail How much a card says.
 * @property {number} line the width at which a question's lines break
 * @property {number} leaf the same for a leaf's
 * @property {boolean} impurity
 * @property {"bold" | "plain" | "marker"} answer how a leaf gives its class
 *
 * @typedef {{name: string, label: number, index: number}} Class with its places in the scene and in the reply
 * @typedef {{text: string, label?: number, role: keyof typeof TYPE}} Run words, after a class's marker if it has a `label`
 * @typedef {{width: number, height: number, rows: Run[][]}} Card
 */

/** From the fullest to the most compact. @type {Detail[]} */
export const DETAILS = [
  { line: 125, leaf: 100, impurity: true, answer: "bold" },
  { line: 80, leaf: 60, impurity: true, answer: "bold" },
  { line: 190, leaf: 100, impurity: false, answer: "bold" },
  { line: 125, leaf: 30, impurity: false, answer: "plain" },
  { line: 80, leaf: 30, impurity: false, answer: "plain" },
  { line: 190, leaf: 30, impurity: false, answer: "marker" },
  { line: 125, leaf: 30, impurity: false, answer: "marker" },
  { line: 80, leaf: 30, impurity: false, answer: "marker" },
];

export const TYPE = {
  title: { size: 12, weight: 600 },
  answer: { size: 11.5, weight: 400 },
  count: { size: 11.5, weight: 400 },
  note: { size: 11, weight: 400 },
};
export const ROW = 15;
export const TOP = 4;
export const BAR = 4;
export const MARKER = 11;
export const SPACE = 6;

/** @param {Run} run */
export const runWidth = ({ text, label, role }) =>
  widthOf(text, TYPE[role].size, TYPE[role].weight) + (label === undefined ? 0 : MARKER);

/** @param {Run[]} row */
export const rowWidth = (row) => row.reduce((sum, run) => sum + runWidth(run) + SPACE, -SPACE);

/** The classes that a node holds any of. @param {Node} node @param {Class[]} classes */
export const countsOf = ({ counts }, classes) =>
  classes.map((each) => ({ ...each, n: counts?.[each.index] ?? 0 })).filter(({ n }) => n > 0);

/** @param {Node} node @param {Class[]} classes */
export const answerOf = (node, classes) =>
  node.question ? undefined : classes.find(({ index }) => index === node.color);

/** A question that needs several lines keeps its sign and threshold together on the last. @param {string} question @param {number} room */
function questionLines(question, room) {
  const lines = wrapped(`${question}?`, TYPE.title.size, room);
  const [, subject, threshold] = question.match(/^(.+) (≤ \S+)$/) ?? [];
  if (lines.length === 1 || !threshold) return lines;
  return subject.length > 2 ? [...wrapped(subject, TYPE.title.size, room), `${threshold}?`] : [`${question}?`];
}

/** @param {Node} node @param {Class[]} classes @param {Detail} detail @returns {Run[][]} */
function titleRows(node, classes, detail) {
  if (node.question) return questionLines(node.question, detail.line).map((text) => [{ text, role: "title" }]);
  const answer = answerOf(node, classes);
  if (answer && answer.name.length > 2 && detail.answer === "marker") {
    return [[{ text: "", label: answer.label, role: "title" }]];
  }
  const role = detail.answer === "bold" || (answer && answer.name.length <= 2) ? "title" : "answer";
  return wrapped(node.answer, TYPE[role].size, detail.leaf).map((text) => [{ text, role }]);
}

/** @param {Node} node @param {Class[]} classes @param {Detail} detail @returns {Card} */
export function cardFor(node, classes, detail) {
  const roomy = detail.answer === "bold";
  const title = titleRows(node, classes, detail);
  /** @type {Run[][]} */
  const notes = detail.impurity ? [[{ text: node.impurity, role: "note" }]] : [];
  /** @type {Run[]} */
  const counts = node.counts
    ? countsOf(node, classes).map(({ n, label }) => ({ text: number(n), label, role: "count" }))
    : [{ text: `n${roomy ? " = " : "="}${number(node.points)}`, role: "count" }];
  const widest = Math.max(...[...title, ...notes].map(rowWidth), node.question ? detail.line : detail.leaf);
  const rows = [...title, ...inRows(counts, rowWidth, widest), ...notes];
  const padding = roomy ? 12 : 6;
  return {
    rows,
    width: Math.ceil(Math.max(...rows.map(rowWidth))) + padding,
    height: TOP + rows.length * ROW + 2 + BAR,
  };
}
