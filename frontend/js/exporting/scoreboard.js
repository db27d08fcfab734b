/** The scoreboard as the content of a picture, and as CSV. */

import { columnsFor, notesOn, SPREAD_KEY, scaleOf, THUMBNAIL, whyBlank } from "../compare/score-table.js";
import { FLOOR } from "../compare/spread.js";
import { METRICS, score } from "../compare/wording.js";
import { NOISE } from "../layers/overlays.js";
import { LIGHT } from "../lib/theme.js";
import { call } from "../net/api.js";
import { Frame } from "../plot/frame.js";
import { stageFor } from "../plot/stage.js";
import { drawStill } from "../plot/still.js";
import { widthOf, wrapped } from "../plot/text.js";
import { fairSample } from "../plot/thumbnail.js";
import { modelSigns, withKeyBelow } from "./keys.js";
import { LINE } from "./layout.js";
import { PLAIN } from "./page.js";
import { drawLines, INK, keysOf, MUTED } from "./slide.js";

/** @import {Row} from "../compare/score-table.js" */
/** @import {Validation} from "../compare/spread.js" */
/** @import {Scores} from "../compare/types.js" */
/** @import {Pen} from "../plot/pen.js" */
/** @import {Fit, Scene} from "../state/types.js" */
/** @import {SvgSheet} from "./svg-sheet.js" */
/** @typedef {{height: number, draw: (pen: SvgSheet, left: number, top: number) => void}} Band */

const TYPE = 16;
const SMALL = 14;
const PADDING = 22;
const WIDEST_NAME = 300;
const SPREAD_WIDTH = 240;
const PICTURE = { width: 1.5 * THUMBNAIL.width, height: 1.5 * THUMBNAIL.height, points: 400 };
const NAME_LEFT = PICTURE.width + 14;
const REGIONS = ["raster", "boxes", "area"];
const FOLDS = [1, 2, 3, 4, 5];
const BRAND = LIGHT.curves[0];

/** @param {Row} row */
const nameIn = ({ name, wins }) => (wins ? `${name} (winner)` : name);

/** The regions, and the boundary or curve. Nothing finer could be told apart at this size. @param {Fit} fit */
const thumbnailMarks = ({ reply: { task, boundary } }) =>
  boundary.marks.filter(
    ({ kind, style }) => REGIONS.includes(kind) || style === (task === "regression" ? "fit" : "boundary"),
  );

/** A fit's picture under its training points. @param {SvgSheet} sheet @param {number} x @param {number} y @param {Fit} fit */
function drawThumbnail(sheet, x, y, fit) {
  const { scene, reply } = fit;
  const frame = new Frame(reply.boundary.view, false, PICTURE.width, PICTURE.height);
  const training = scene.points.filter(({ test }) => !test);
  const points = fairSample(training, PICTURE.points);
  const stage = stageFor(sheet, frame, scene, reply, { theme: LIGHT, presenting: false });
  sheet.inset(
    x,
    y,
    frame,
    () => drawStill({ ...stage, radius: 1.7 }, thumbnailMarks(fit), points, reply.task, fit),
    "thumbnail",
  );
}

/** @param {Pen} pen @param {(score: number) => number} at @param {number} y @param {Validation} validation */
function drawSpread(pen, at, y, { folds, mean, spread }) {
  pen.stroke([at(mean - spread), y, at(mean + spread), y], { color: BRAND, alpha: 0.3, width: 9 });
  const ticks = folds.filter((fold) => fold >= FLOOR).flatMap((fold) => [at(fold), y - 8, at(fold), y + 8, NaN, NaN]);
  pen.stroke(ticks, { color: LIGHT.muted, width: 1.5 });
  const x = at(mean);
  if (mean < FLOOR) pen.fill([x - 7, y, x + 7, y - 7, x + 7, y + 7], { color: BRAND });
  else pen.marker(x, y, { shape: 0, color: BRAND, paper: LIGHT.paper, radius: 7, hollow: false, alpha: 1 });
}

/** Where each column starts, and how wide the table is. @param {Row[]} rows @param {number} nameWidth */
function measured(rows, nameWidth) {
  const scale = scaleOf(rows);
  const scored = rows.flatMap(({ entry }) => entry?.scores ?? []);
  let width = NAME_LEFT + nameWidth + PADDING;
  const columns = columnsFor(rows[0].panel.task).map((column) => {
    const left = width;
    const texts = [column.title, ...scored.map(column.text)];
    width += Math.max(...texts.map((text) => widthOf(text, TYPE))) + PADDING;
    const spreadLeft = width;
    if (column.kind === "validated" && scale) width += SPREAD_WIDTH + 2 * PADDING;
    return { ...column, left, spreadLeft };
  });
  const start = columns.find(({ kind }) => kind === "validated")?.spreadLeft ?? 0;
  /** @param {number} score */
  const at = (score) => start + ((scale?.at(score) ?? 0) * SPREAD_WIDTH) / 100;
  return { rows, nameWidth, columns, scale, at, width: width - PADDING };
}

/** @param {string} text @param {number} width @returns {Band} */
function noteBand(text, width) {
  const lines = wrapped(text, SMALL, width);
  return {
    height: lines.length * LINE * SMALL + 6,
    draw: (pen, left, top) => drawLines(pen, left, top + 6, lines, { ...PLAIN, ...MUTED, size: SMALL }),
  };
}

/** @param {ReturnType<typeof measured>} table @param {number} width of the picture @returns {Band} */
function headBand({ rows, columns, scale, at }, width) {
  const { task } = rows[0].panel;
  const height = 44;
  return {
    height,
    draw(pen, left, top) {
      const y = top + height - 15;
      pen.text(left, y, METRICS[task], { ...MUTED, size: TYPE });
      for (const column of columns) pen.text(left + column.left, y, column.title, { ...MUTED, size: TYPE });
      for (const tick of scale?.ticks ?? []) {
        pen.text(left + at(tick), y, score(task, tick), { ...MUTED, size: SMALL, align: "center" });
      }
      pen.stroke([left, top + height, left + width, top + height], { color: LIGHT.muted, width: 1 });
    },
  };
}

/** @param {ReturnType<typeof measured>} table @param {Row} row @param {number} width of the picture @returns {Band} */
function rowBand({ nameWidth, columns, scale, at }, row, width) {
  const scores = row.entry?.scores;
  const name = wrapped(nameIn(row), TYPE, nameWidth);
  const excuse = scores ? [] : wrapped(whyBlank(row), TYPE, width - columns[0].left);
  const height = Math.max(Math.max(name.length, excuse.length) * LINE * TYPE, row.entry?.fit ? PICTURE.height : 0) + 14;
  return {
    height,
    draw(pen, left, top) {
      const y = top + height / 2;
      const rules = (scale?.ticks ?? []).flatMap((tick) => [
        left + at(tick),
        top,
        left + at(tick),
        top + height,
        NaN,
        NaN,
      ]);
      pen.stroke([...rules, left, top + height, left + width, top + height], { ...MUTED, alpha: 0.2, width: 1 });
      /** @param {string[]} lines */
      const centred = (lines) => y - (lines.length * LINE * TYPE) / 2;
      if (row.entry?.fit) drawThumbnail(pen, left, y - PICTURE.height / 2, row.entry.fit);
      drawLines(pen, left + NAME_LEFT, centred(name), name, {
        ...INK,
        size: TYPE,
        color: row.wins ? BRAND : LIGHT.ink,
      });
      drawLines(pen, left + columns[0].left, centred(excuse), excuse, { ...MUTED, size: TYPE });
      for (const column of scores ? columns : [])
        pen.text(left + column.left, y, column.text(scores), {
          ...(column.kind === "validated" ? INK : PLAIN),
          size: TYPE,
        });
      if (scores?.folds) drawSpread(pen, (score) => left + at(score), y, scores);
    },
  };
}

/** @param {Scene} scene @param {Scores} result @returns {import("./page.js").Content} */
export function scoreboardPicture(scene, { tables }) {
  const widths = tables.flatMap((rows) => [
    widthOf(METRICS[rows[0].panel.task], TYPE) - NAME_LEFT,
    ...rows.map((row) => widthOf(nameIn(row), TYPE)),
  ]);
  const nameWidth = Math.min(Math.max(...widths), WIDEST_NAME);
  const all = tables.map((rows) => measured(rows, nameWidth));
  const width = Math.max(...all.map((table) => table.width));
  const bands = all.flatMap((table) => [
    headBand(table, width),
    ...table.rows.map((row) => rowBand(table, row, width)),
    ...(table.scale ? [noteBand(SPREAD_KEY, width)] : []),
    ...notesOn(table.rows).map(({ about, note }) => noteBand(about + note, width)),
  ]);
  const pictures = tables
    .flat()
    .flatMap(({ panel: { model }, entry }) =>
      entry?.fit ? { model, fit: entry.fit, marks: thumbnailMarks(entry.fit) } : [],
    );
  const replies = pictures.map(({ fit }) => fit.reply);
  const noisy = replies.some(({ task, predictions }) => task === "clustering" && predictions.includes(NOISE));
  /** @type {import("./page.js").Content} */
  const content = {
    keys: keysOf(
      scene,
      replies.map(({ task }) => task),
      noisy,
    ).filter(({ hollow }) => !hollow),
    width,
    height: bands.reduce((sum, { height }) => sum + height, 8),
    draw(sheet, left, top) {
      let y = top;
      for (const band of bands) {
        band.draw(sheet, left, y);
        y += band.height;
      }
    },
  };
  return withKeyBelow(content, modelSigns(pictures));
}

/** @param {Row} row */
function cellsOf({ panel, name, entry, wins }) {
  const scores = entry?.scores ?? {};
  return {
    model: name,
    score: METRICS[panel.task],
    training: scores.train,
    test: scores.test,
    "cross-validated": scores.mean,
    spread: scores.spread,
    ...Object.fromEntries(FOLDS.map((fold) => [`fold ${fold}`, scores.folds?.[fold - 1]])),
    size: scores.size,
    "seconds to fit": scores.fit_seconds,
    "seconds to predict": scores.predict_seconds,
    winner: String(wins),
    note: entry?.scores ? scores.note : whyBlank({ entry }),
  };
}

/** @param {Scores} result @param {AbortSignal} signal @returns {Promise<import("./menu.js").Made>} */
export async function scoreboardCsv({ tables }, signal) {
  const records = tables.flat().map(cellsOf);
  const rows = [Object.keys(records[0]), ...records.map((record) => Object.values(record))];
  const { text } = await call("export/table", { rows }, signal);
  return { ending: ".csv", content: new Blob([text], { type: "text/csv" }) };
}
