/** The scoreboard's table for the panels of one task. */

import { h } from "../lib/dom.js";
import { fitThumbnail } from "../plot/thumbnail.js";
import { modelOf } from "../state/catalog.js";
import { distinctionOf } from "../state/panels.js";
import { scaleFor, scaleLabels, spreadMark } from "./spread.js";
import { duration, handworkOf, METRICS, score, supervised, withSpread } from "./wording.js";

/** @import {Fit, Panel, Task} from "../state/types.js" */
/** @import {Scale} from "./spread.js" */
/** @typedef {{scores: any, refusal: string, fit: Fit | null}} Entry */
/** @typedef {{panel: Panel, name: string, entry: Entry | undefined, wins: boolean}} Row */
/** @typedef {{kind: string, title: string, text: (scores: any) => string}} Column */

export const THUMBNAIL = { width: 96, height: 64 };
export const SPREAD_KEY = "The dot is the mean of five folds, the ticks are the folds, and the bar is their spread.";

/** @param {Task} task @returns {Column[]} */
export const columnsFor = (task) =>
  [
    { kind: "train", title: "Training", text: (/** @type {any} */ scores) => score(task, scores.train) },
    { kind: "test", title: "Test", text: (/** @type {any} */ scores) => score(task, scores.test) },
    { kind: "validated", title: "Cross-validated", text: (/** @type {any} */ scores) => withSpread(task, scores) },
    { kind: "size", title: "Size", text: (/** @type {any} */ scores) => scores.size ?? "–" },
    { kind: "time", title: "To fit", text: (/** @type {any} */ scores) => duration(scores.fit_seconds) },
    { kind: "time", title: "To predict", text: (/** @type {any} */ scores) => duration(scores.predict_seconds) },
  ].filter(({ kind }) => kind !== "validated" || supervised(task));

/** One for all the rows' folds; null while there are none. @param {Row[]} rows */
export function scaleOf(rows) {
  const validated = rows.map(({ entry }) => entry?.scores).filter((scores) => scores?.folds);
  return validated.length ? scaleFor(validated) : null;
}

/** Why a row has no scores. @param {Pick<Row, "entry">} row */
export const whyBlank = ({ entry }) => entry?.refusal ?? "Not scored yet";

/** Each note once, with the names of its rows unless it is true of all. @param {Row[]} rows */
export function notesOn(rows) {
  const scored = rows.filter(({ entry }) => entry?.scores);
  const notes = new Set(scored.map(({ entry }) => entry?.scores.note).filter(Boolean));
  return [...notes].map((/** @type {string} */ note) => {
    const names = scored.filter(({ entry }) => entry?.scores.note === note).map(({ name }) => name);
    return { about: names.length < scored.length ? `${names.join("; ")}: ` : "", note };
  });
}

/** @param {Row} row */
function nameCell({ panel, entry, wins }) {
  const handwork = handworkOf(panel);
  const words = [
    modelOf(panel).title,
    h("small", {}, distinctionOf(panel)),
    handwork && h("small", { class: "handmade" }, handwork),
    wins && h("mark", {}, "Winner"),
  ];
  const picture = entry?.fit ? fitThumbnail(entry.fit, THUMBNAIL) : h("canvas", { "aria-hidden": true });
  return h("th", { scope: "row" }, h("div", {}, picture, h("span", {}, ...words)));
}

/** @param {Column} column @param {any} scores @param {Scale | null} scale */
function scoreCell({ kind, title, text }, scores, scale) {
  const content =
    kind === "validated"
      ? h("div", {}, h("strong", {}, text(scores)), scale && scores.folds && spreadMark(scale, scores))
      : text(scores).replace(/(?<=\d) (?!ms)/g, "\u00a0");
  return h("td", { class: kind, "data-title": title }, content);
}

/** @param {Row} row @param {Column[]} columns @param {Scale | null} scale */
function tableRow(row, columns, scale) {
  const scores = row.entry?.scores;
  const cells = scores
    ? columns.map((column) => scoreCell(column, scores, scale))
    : [h("td", { class: "unscored", colspan: columns.length }, whyBlank(row))];
  return h("tr", { "data-model": row.panel.model, class: row.wins && "wins" }, nameCell(row), ...cells);
}

/** @param {Row[]} rows all of one task @param {boolean} apart whether that is another than the wall's */
export function scoreTable(rows, apart) {
  const { task } = rows[0].panel;
  const columns = columnsFor(task);
  const scale = scaleOf(rows);
  const heads = columns.map(({ kind, title }) => {
    const ticks = kind === "validated" && scale && scaleLabels(scale, (tick) => score(task, tick));
    return h("th", { scope: "col", class: kind }, h("div", {}, h("span", {}, title), ticks));
  });
  const aside = apart ? "Another task, so not ranked with the rest." : scale && SPREAD_KEY;
  const table = h(
    "table",
    { class: apart ? "scoreboard apart" : "scoreboard" },
    h("caption", {}, METRICS[task], " ", h("small", {}, aside)),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Model"), ...heads)),
    h("tbody", {}, ...rows.map((row) => tableRow(row, columns, scale))),
  );
  const notes = notesOn(rows).map(({ about, note }) => h("p", { class: "help note" }, h("strong", {}, about), note));
  return h("div", {}, table, ...notes);
}
