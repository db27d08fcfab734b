/** A diagram's cards and edges as SVG. The page and a saved picture are drawn by the same code. */

import { svg } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { SHAPES } from "../../plot/markers.js";
import { svgPicture, svgText } from "../pictures.js";
import { answerOf, BAR, countsOf, MARKER, ROW, rowWidth, runWidth, SPACE, TOP, TYPE } from "./cards.js";

/** @import {Theme} from "../../lib/theme.js" */
/** @import {Class, Run} from "./cards.js" */
/** @import {Layout, Placed} from "./layout.js" */

export const LEGEND = "Class counts:";
const CORNER = 6;

/** @param {Run[]} row @param {number} middle @param {number} y @param {Theme} theme */
function drawRow(row, middle, y, theme) {
  let x = middle - rowWidth(row) / 2;
  return row.flatMap((run) => {
    const { text, label, role } = run;
    const left = x;
    x += runWidth(run) + SPACE;
    const type = { ...TYPE[role], color: role === "note" ? theme.muted : theme.ink };
    if (label === undefined) return [svgText(left, y, text, type)];
    const transform = text ? `translate(${left + 4} ${y}) scale(3.3)` : `translate(${left + MARKER / 2} ${y}) scale(5)`;
    const marker = svg("path", { d: SHAPES[label], fill: theme.classes[label], transform });
    return text ? [marker, svgText(left + MARKER, y, text, type)] : [marker];
  });
}

/** From the card's own corner. A leaf is tinted by its answer, and a bar shows each class's share. @param {Placed} placed @param {Class[]} classes @param {Theme} theme */
export function drawCard({ node, card: { width, height, rows } }, classes, theme) {
  const answer = answerOf(node, classes);
  const color = answer ? theme.classes[answer.label] : theme.muted;
  const box = { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: CORNER };
  const counts = countsOf(node, classes);
  const unit = (width - 2 * CORNER) / counts.reduce((sum, { n }) => sum + n, 0);
  let x = CORNER;
  const bar = counts.map(({ n, label }) => {
    x += n * unit;
    return svg("rect", {
      x: x - n * unit,
      y: height - BAR - 2,
      width: n * unit,
      height: 3,
      fill: theme.classes[label],
    });
  });
  return [
    svg("rect", { ...box, fill: theme.paper }),
    svg("rect", {
      ...box,
      fill: color,
      "fill-opacity": node.question ? 0 : 0.14,
      stroke: color,
      "stroke-opacity": 0.6,
    }),
    ...rows.flatMap((row, i) => drawRow(row, width / 2, TOP + (i + 0.5) * ROW, theme)),
    ...bar,
  ];
}

/** @param {number} n */
export const questionsAbove = (n) => `${count(n, "question")} above`;

/** The line down from a node's parent, with its "yes" or "no". @param {Placed} placed @param {Theme} theme */
export function drawEdge({ node, x, y, fork, parent }, theme) {
  if (node.above)
    return [svgText(x, y - 23, questionsAbove(node.above), { ...TYPE.note, color: theme.muted, anchor: "middle" })];
  if (!parent) return [];
  const yes = x < parent.x;
  const bend = yes ? CORNER : -CORNER;
  const d = `M${parent.x} ${parent.y + parent.card.height}V${fork}H${x + bend}Q${x} ${fork} ${x} ${fork + CORNER}V${y}`;
  // Over the corner, but clear of the button on the parent's stem.
  const at = yes ? Math.min(x, parent.x - 31) : Math.max(x, parent.x + 26);
  return [
    svg("path", { d, fill: "none", stroke: theme.plain, "stroke-width": 1.2 }),
    svgText(at, fork - 7, yes ? "yes" : "no", { ...TYPE.note, color: theme.muted, anchor: yes ? "start" : "end" }),
  ];
}

/** The questions whose answers are not drawn. @param {Placed[]} placed */
function foldedIn(placed) {
  const parents = new Set(placed.map(({ parent }) => parent));
  return new Set(placed.filter((at) => at.node.question && !parents.has(at)));
}

/** For the caption of a saved picture. @param {Layout} layout */
export function whatIsLeftOut({ placed }) {
  const sentences = [
    placed[0].node.above && "This is one branch of the tree.",
    foldedIn(placed).size > 0 && "Under “…” the tree goes on.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Layout} layout @param {Class[]} classes @param {Theme} theme */
export function diagramPicture({ placed, width, height }, classes, theme) {
  const folded = foldedIn(placed);
  /** @param {Placed} at */
  const card = (at) => {
    return svg(
      "g",
      { transform: `translate(${at.x - at.card.width / 2} ${at.y})` },
      ...drawCard(at, classes, theme),
      ...(folded.has(at) ? drawRow([{ text: "…", role: "title" }], at.card.width / 2, at.card.height + 6, theme) : []),
    );
  };
  /** @type {Run[]} */
  const keys = classes.map(({ name, label }) => ({ text: `${name} `, label, role: "count" }));
  if (keys.length) keys.unshift({ text: LEGEND, role: "note" });
  const wide = Math.max(width, rowWidth(keys));
  const tree = svg(
    "g",
    { transform: `translate(${(wide - width) / 2} 0)` },
    ...placed.flatMap((at) => drawEdge(at, theme)),
    ...placed.map(card),
  );
  return svgPicture(wide, height + (keys.length ? 32 : 0), [tree, ...drawRow(keys, wide / 2, height + 22, theme)]);
}
