/** Small plots of the pairs of columns, the most telling first. */

import { button, fill, h, set } from "../../lib/dom.js";
import { count, percent, twoDecimals } from "../../lib/format.js";
import { call, Refusal } from "../../net/api.js";
import { preparedAt } from "../../net/columns.js";
import { changeTable, namedClasses } from "../../net/table.js";
import { markerIcon } from "../../plot/markers.js";
import { pointsThumbnail } from "../../plot/thumbnail.js";
import { canBeAxis, classIn, isId, namesRows, tally, titleOf } from "../../state/cells.js";
import { scene, session, watch } from "../../state/store.js";
import { isComponent, tableOf } from "../../state/table.js";
import { roleChoice } from "./roles.js";

/** @import {Table} from "../../state/types.js" */

/**
 * @typedef {{columns: number[], score: number | null, rows: number, few: boolean}} Scored
 * @typedef {object} Ranking Its columns are places among those that were sent.
 * @property {Scored[]} ranked
 * @property {number[]} left_out
 * @property {number} most_rows
 * @property {number} neighbours
 * @property {{rows: number[], columns: (number | null)[][], target: (number | null)[]}} sample some training rows
 */

const AT_A_TIME = 30;
const PICTURE = { width: 150, height: 104 };

/** @param {Table} table @param {number[]} places */
const named = (table, places) => places.map((place) => table.columns[place].name).join(", ");

/** The columns worth trying, and those that are not. @param {Table} table @param {number | null} target */
function sorted(table, target) {
  const others = [...table.columns.keys()].filter((place) => place !== target && !isComponent(table, place));
  const tried = others.filter((place) => {
    const column = table.columns[place];
    const onlyNames = table.numbers.length >= 10 && namesRows(column);
    const isOnWall = place === table.x || place === table.y;
    return canBeAxis(column) && tally(column).distinct > 1 && (isOnWall || !(onlyNames || isId(table, column)));
  });
  return { tried, unfit: others.filter((place) => !tried.includes(place)) };
}

class Pairs {
  lead = h("p", { class: "lead", role: "status" });
  keys = h("p", { class: "class-keys" });
  tiles = h("ol", { class: "tiles" });
  more = button({ class: "outlined", hidden: true });
  notes = h("div", { class: "help" });
  #work = new AbortController();

  /** @param {boolean} regressing @param {() => void} close */
  constructor(regressing, close) {
    this.regressing = regressing;
    this.close = close;
  }

  stop() {
    this.#work.abort();
  }

  /** @param {Table} table */
  async rank(table) {
    this.stop();
    this.#work = new AbortController();
    const { signal } = this.#work;
    const aim = this.regressing ? table.y : table.label;
    const { tried, unfit } = sorted(table, aim);
    for (const part of [this.tiles, this.keys, this.notes]) fill(part);
    this.more.hidden = true;
    if (tried.length < (this.regressing ? 1 : 2)) return void fill(this.lead, "Too few columns vary to have a choice.");
    fill(set(this.lead, { "aria-busy": true }), "Scoring…");
    try {
      const [columns, [quantity]] = await Promise.all([preparedAt(table, tried), preparedAt(table, [table.y])]);
      const target = this.regressing ? quantity : aim === null ? null : namedClasses(table.columns[aim]);
      const task = this.regressing ? "regression" : "classification";
      /** @type {Ranking} */
      const ranking = await call("columns/pairs", { columns, test: table.test, task, target }, signal);
      this.#explain(table, ranking, tried, unfit);
      this.#addTiles(table, ranking, tried);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      fill(this.lead, `The columns could not be ranked. ${error.message}`);
    }
    set(this.lead, { "aria-busy": false });
  }

  /** @param {Table} table @param {Ranking} ranking @param {number[]} tried @param {number[]} unfit */
  #explain(table, { ranked, left_out: beyond, most_rows: most, neighbours }, tried, unfit) {
    const training = table.test.filter((held) => !held).length;
    const rows = `${training > most ? `a random ${most.toLocaleString("en")} of ` : ""}the ${count(training, "training row")}`;
    const score = `cross-validated ${this.regressing ? "R²" : "accuracy"} of ${neighbours} nearest neighbours`;
    const scored = ranked.some((one) => one.score !== null);
    const unscored =
      !this.regressing && table.label === null
        ? "With no class there is nothing to score, so the pairs are in the table's order."
        : `There are too few training rows${this.regressing ? "" : " or classes"} to cross-validate, so nothing is ranked.`;
    fill(this.lead, `${scored ? `Ranked by the ${score}, on ${rows}.` : unscored} Click one to put it on the wall.`);
    const kept = `${tried.length - beyond.length} columns${scored ? " that score best alone" : " that come first"}`;
    const notes = [
      beyond.length &&
        `Only the ${kept} are paired. Left out: ${named(
          table,
          beyond.map((i) => tried[i]),
        )}.`,
      unfit.length && `Not tried (names, ids or constant): ${named(table, unfit)}.`,
      ranked.some((one) => one.few && one.score !== null) && "Those with values in under half of the rows come last.",
    ];
    fill(this.notes, ...notes.map((note) => (note ? h("p", {}, note) : null)));
    const drawn = new Set(this.regressing || table.label === null ? [] : scene.points.map(({ label }) => label));
    const keys = scene.classes.map(
      (name, i) => drawn.has(i) && h("span", {}, markerIcon(i, session.theme.classes[i]), name),
    );
    fill(this.keys, ...keys);
  }

  /** @param {Table} table @param {Ranking} ranking @param {number[]} tried */
  #addTiles(table, ranking, tried) {
    const from = this.tiles.childElementCount;
    const items = ranking.ranked
      .slice(from, from + AT_A_TIME)
      .map((one) => h("li", {}, this.#tile(table, ranking, tried, one)));
    this.tiles.append(...items);
    if (from) items[0].querySelector("button")?.focus();
    const left = ranking.ranked.length - this.tiles.childElementCount;
    fill(set(this.more, { hidden: left === 0 }), `Show ${Math.min(left, AT_A_TIME)} more of ${ranking.ranked.length}`);
    this.more.onclick = () => this.#addTiles(table, ranking, tried);
  }

  /** @param {Table} table @param {Ranking} ranking @param {number[]} tried @param {Scored} scored */
  #tile(table, { sample }, tried, { columns, score, rows }) {
    // The pair that is on the wall is drawn the way round that it is there.
    const [across, up] =
      tried[columns[0]] === table.y && tried[columns[1]] === table.x ? columns.toReversed() : columns;
    const [x, y] = [tried[across], this.regressing ? table.y : tried[up]];
    const classes = this.regressing ? undefined : table.columns[table.label ?? -1];
    const dots = sample.rows.flatMap((row, i) => {
      const place = { x: sample.columns[across][i], y: (this.regressing ? sample.target : sample.columns[up])[i] };
      const label = classes ? scene.classes.indexOf(classIn(classes, classes.values[row])) : 0;
      return place.x === null || place.y === null || label < 0 ? [] : [{ x: place.x, y: place.y, label }];
    });
    const [xName, yName] = [x, y].map((place) => titleOf(table.columns[place]));
    const figure = score === null ? "" : this.regressing ? `R² ${twoDecimals(score)}` : percent(score);
    const isShort = score !== null && rows < 0.95 * table.test.filter((held) => !held).length;
    const choose = () => {
      this.close();
      if (x !== table.x || y !== table.y) changeTable((now) => ({ ...now, x, y }));
    };
    return button(
      { "aria-pressed": x === table.x && y === table.y, title: `${yName} against ${xName}`, onclick: choose },
      h("span", { class: "score" }, h("strong", {}, figure), isShort && h("small", {}, count(rows, "row"))),
      pointsThumbnail(dots, { ...PICTURE, task: classes ? "classification" : "regression" }),
      h("span", { class: "axis" }, h("small", {}, "x "), xName),
      h("span", { class: "axis" }, h("small", {}, "y "), yName),
    );
  }
}

/** @param {() => void} close @param {AbortSignal} signal */
export function pairsTab(close, signal) {
  const regressing = scene.wall === "regression";
  const aim = regressing ? roleChoice("y", "Predict") : roleChoice("label", "Class");
  const pairs = new Pairs(regressing, close);
  signal.addEventListener("abort", () => pairs.stop());
  const follow = () => {
    aim.show(tableOf(scene));
    pairs.rank(tableOf(scene));
  };
  watch(() => [scene.table, scene.points], follow, signal);
  const list = h("div", { class: "list scrolls" }, pairs.notes, pairs.tiles, pairs.more);
  return [h("div", { class: "aim" }, aim.element, pairs.keys), pairs.lead, list];
}
