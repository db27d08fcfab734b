/** The scoreboard's table for the panels of one task. */

import { h } from "../lib/dom.js";
import { modelOf } from "../state/catalog.js";
import { distinctionOf } from "../state/panels.js";
import { scaleFor, scaleLabels, spreadMark } from "./spread.js";
import { thumbnail } from "./thumbnail.js";
import { duration, METRICS, score, supervised, withSpread } from "./wording.js";

/** @import {Fit, Panel, Task} from "../state/types.js" */
/** @typedef {{scores: any, refusal: string, fit: Fit | null}} Entry */
/** @typedef {{panel: Panel, name: string, entry: Entry | undefined, wins: boolean}} Row */
/** @typedef {{kind: string, title: string, head?: Node | false, cell: (scores: any) => Node | string}} Column */

const KEY = "The dot is the mean of five folds, the ticks are the folds, and the bar is their spread.";

/** @param {Task} task @param {Row[]} rows @returns {Column} */
function validationColumn(task, rows) {
  const validated = rows.map(({ entry }) => entry?.scores).filter((scores) => scores?.folds);
  const scale = scaleFor(validated);
  return {
    kind: "validated",
    title: "Cross-validated",
    head: validated.length > 0 && scaleLabels(scale, (tick) => score(task, tick)),
    cell: (scores) =>
      h("div", {}, h("strong", {}, withSpread(task, scores)), scores.folds && spreadMark(scale, scores)),
  };
}

/** @param {Task} task @param {Row[]} rows @returns {Column[]} */
const columnsFor = (task, rows) => [
  { kind: "train", title: "Training", cell: ({ train }) => score(task, train) },
  { kind: "test", title: "Test", cell: ({ test }) => score(task, test) },
  ...(supervised(task) ? [validationColumn(task, rows)] : []),
  { kind: "size", title: "Size", cell: ({ size }) => size?.replace(/(?<!,) /g, "\u00a0") ?? "–" },
  { kind: "time", title: "To fit", cell: ({ fit_seconds }) => duration(fit_seconds) },
  { kind: "time", title: "To predict", cell: ({ predict_seconds }) => duration(predict_seconds) },
];

/** @param {Row} row @param {Column[]} columns */
function tableRow({ panel, entry, wins }, columns) {
  const words = [modelOf(panel).title, wins && h("mark", {}, "Winner"), h("small", {}, distinctionOf(panel))];
  const name = h("th", { scope: "row" }, h("div", {}, thumbnail(entry?.fit), h("span", {}, ...words)));
  const cells = entry?.scores
    ? columns.map(({ kind, title, cell }) => h("td", { class: kind, "data-title": title }, cell(entry.scores)))
    : [h("td", { class: "unscored", colspan: columns.length }, entry?.refusal ?? "Not scored yet")];
  return h("tr", { "data-model": panel.model, class: wins && "wins" }, name, ...cells);
}

/** @param {Row[]} rows all of one task @param {boolean} apart whether that is another than the wall's */
export function scoreTable(rows, apart) {
  const { task } = rows[0].panel;
  const columns = columnsFor(task, rows);
  const heads = columns.map(({ kind, title, head }) =>
    h("th", { scope: "col", class: kind }, h("div", {}, h("span", {}, title), head)),
  );
  const aside = apart ? "Another task, so not ranked with the rest." : columns.some(({ head }) => head) && KEY;
  return h(
    "table",
    { class: apart ? "scoreboard apart" : "scoreboard" },
    h("caption", {}, METRICS[task], " ", h("small", {}, aside)),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Model"), ...heads)),
    h("tbody", {}, ...rows.map((row) => tableRow(row, columns))),
  );
}
