/** Changing the table, and putting the result on the wall as one undo step. */

import { percent } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { catalog } from "../state/catalog.js";
import { classIn, isMissing, spelled, titleOf } from "../state/cells.js";
import { onOtherData } from "../state/panels.js";
import { blankScene, newPoint, viewAround } from "../state/scene.js";
import { edit, scene } from "../state/store.js";
import { counting, derivedFrom, isComponent, originOf, saysNoMore, showsComponents, tableOf } from "../state/table.js";
import { BadEdit, withKindsFitted } from "../state/table-edits.js";
import { call, Refusal } from "./api.js";
import { fitComponents, prepared } from "./columns.js";

/** @import {Axis, Column, Point, Scene, ShownTable, Source, Table, View} from "../state/types.js" */

/**
 * @typedef {object} Placed
 * @property {{x: number[], y: number[], label: string[] | null}} points
 * @property {number[]} rows
 * @property {string[]} classes
 * @property {Scene["axes"]} axes
 * @property {Source["suits"]} suits
 */

const AXES = /** @type {const} */ (["x", "y"]);
/** Past this ratio of their ranges, two axes with one scale would flatten the points to a line. */
const LOPSIDED = 8;

/** @param {unknown} a @param {unknown} b */
const equal = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Components on the wall follow the training rows. What is to be predicted is never among their columns. @param {Table} table @param {Scene} asked @returns {Promise<Table>} */
async function withFreshComponents(table, asked) {
  if (!table.components || !showsComponents(table)) return table;
  const { at, byHand } = table.components;
  const target = asked.wall === "regression" ? table.y : table.label;
  const of = table.components.of.filter((place) => place !== target);
  const { scores, shares } = await fitComponents(table, of);
  const placed = new Set(byHand);
  const columns = table.columns.map((column, place) => {
    if (!isComponent(table, place)) return column;
    const values = column.values.map((cell, row) => (placed.has(table.numbers[row]) ? cell : scores[place - at][row]));
    return { ...column, values };
  });
  return { ...table, columns, components: { of, at, shares, byHand } };
}

/** The class column with its values as the classes are named. @param {Column} column */
export const namedClasses = (column) => ({
  name: column.name,
  kind: "text",
  values: column.values.map((cell) => (isMissing(column, cell) ? null : spelled(column, cell))),
  order: column.order,
});

/** @param {Table} table @param {Scene} asked @returns {Promise<Placed>} */
async function place(table, asked) {
  const [x, y] = await Promise.all(AXES.map((axis) => prepared(table.columns[table[axis]])));
  if (x.values.some((cell, row) => cell !== null && y.values[row] !== null)) {
    const label = table.label === null ? null : namedClasses(table.columns[table.label]);
    return call("import/points", { x, y, label, test: { name: "test", kind: "text", values: table.test.map(String) } });
  }
  /** @param {Column} column @returns {Axis} */
  const bare = ({ name, kind }) => ({ name, ticks: null, time: kind === "time" });
  const axes = { x: bare(x), y: bare(y) };
  return { points: { x: [], y: [], label: null }, rows: [], classes: [], axes, suits: asked.source.suits };
}

/** @param {Table} table @param {Placed} placed @param {"x" | "y"} name @returns {Axis} */
function axisOf(table, placed, name) {
  const { ticks, time } = placed.axes[name];
  const share = table.components?.shares[table[name] - table.components.at];
  const title = titleOf(table.columns[table[name]]) + (share === undefined ? "" : ` (${percent(share)} of variance)`);
  return { name: [...title].slice(0, catalog.limits.name_length).join(""), ticks, ...(time && { time }) };
}

/** Classes keep their colours. A new one takes that of a class which no row has, or else the next. @param {string[]} old @param {string[]} needed @param {Column} column */
function classesAfter(old, needed, column) {
  const inUse = new Set([...needed, ...column.values.map((cell) => classIn(column, cell))]);
  const added = needed.filter((name) => !old.includes(name));
  if (added.length === 0) return old;
  const classes = [...old.map((name) => (inUse.has(name) ? name : (added.shift() ?? name))), ...added];
  return classes.length > catalog.limits.classes ? needed : classes;
}

/**
 * A row whose point is as before keeps it, so that only what has changed is painted again.
 * @param {Table} table
 * @param {Placed} placed
 * @param {string[]} classes
 * @param {ShownTable | null} before if it had the same axes
 */
function pointsOf(table, { points, rows, axes }, classes, before) {
  const earlier = new Map(before?.shown.rows.map((row, i) => [before.numbers[row], before.shown.points[i]]));
  let lastId = 0;
  return rows.map((row, i) => {
    const old = earlier.get(table.numbers[row]);
    // A point that was dragged a little off its tick stays there.
    const [x, y] = AXES.map((name) => {
      const place = points[name][i];
      return old && axes[name].ticks && Math.round(old[name]) === place ? old[name] : place;
    });
    const fresh = newPoint(x, y, points.label ? classes.indexOf(points.label[i]) : 0, table.test[row]);
    const same = old && old.x === x && old.y === y && old.label === fresh.label && old.test === fresh.test;
    const point = old && old.id > lastId ? (same ? old : { ...fresh, id: old.id }) : fresh;
    lastId = point.id;
    return point;
  });
}

/** Whether two tables have the same quantities on their axes. @param {Table} a @param {Table} b */
function sameAxes(a, b) {
  const meaning = (/** @type {Table} */ table) =>
    AXES.map((axis) => {
      const { kind, log = false, code } = table.columns[table[axis]];
      return [table[axis], kind, log, code, isComponent(table, table[axis]) && table.components?.of];
    });
  return equal(meaning(a), meaning(b));
}

/** The view follows an edited point that leaves it, and goes on framing the points if it did. @param {Point[]} points @returns {View} */
function viewAfterEdit(points) {
  const { view } = scene;
  const old = new Set(scene.points);
  /** @param {Point} point */
  const escapes = (point) =>
    !old.has(point) && AXES.some((axis) => point[axis] < view[axis][0] || point[axis] > view[axis][1]);
  const framed = scene.points.length > 0 && equal(view, viewAround(scene.points));
  return framed || points.some(escapes) ? viewAround(points) : view;
}

/** What goes with other axes or classes: starting values that suit them, and no settings made for the old ones. @param {Source["suits"]} suits @returns {Partial<Scene>} */
function settingsFor(suits) {
  /** @param {string} name */
  const carriesOver = (name) => equal(suits[name], scene.source.suits[name]);
  const panels = scene.panels.map((panel) => onOtherData(panel, suits, carriesOver));
  const source = derivedFrom(scene.source, { suits, equal: false, recipe: undefined });
  return { panels, source, anchors: {}, look: scene.look && { topic: scene.look.topic } };
}

/** Classify needs a class, and Cluster stands in for it until there is one. @param {Table} before @param {Table} table @returns {Scene["wall"]} */
function wallAfter(before, table) {
  if (before.label !== null && table.label === null && scene.wall === "classification") return "clustering";
  if (before.label === null && table.label !== null && scene.wall === "clustering") return "classification";
  return scene.wall;
}

/** @param {ShownTable} before @param {Table} table @param {Placed} placed */
function show(before, table, placed) {
  const column = table.label === null ? null : table.columns[table.label];
  const stays = { axes: sameAxes(before, table), label: table.label === before.label };
  const named = placed.classes.length ? placed.classes : blankScene().classes;
  const classes = !stays.label ? named : column ? classesAfter(scene.classes, placed.classes, column) : scene.classes;
  const points = pointsOf(table, placed, classes, stays.axes ? before : null);
  const made = { x: axisOf(table, placed, "x"), y: axisOf(table, placed, "y") };
  const axes = equal(made, scene.axes) ? scene.axes : made;
  const numbers = scene.table ? table.numbers : counting(table.numbers.length, 1);
  const shown = { ...table, numbers, shown: { rows: placed.rows, points, classes } };
  const kept = saysNoMore(shown) ? null : shown;
  const view = stays.axes ? viewAfterEdit(points) : viewAround(points);
  /** @type {Partial<Scene>} */
  const change = { points, classes, axes, table: kept, step: null, probe: stays.axes ? scene.probe : null };

  if (!stays.axes || !stays.label) {
    const wall = wallAfter(before, table);
    edit({ ...change, view, wall, ...settingsFor(placed.suits) });
  } else if (!equal(view, scene.view) || (scene.source.offered && (kept || axes !== scene.axes))) {
    // With a source of its own, Undo brings the view back too.
    const [across, up] = AXES.map((axis) => view[axis][1] - view[axis][0]);
    const even = scene.source.equal && Math.max(across / up, up / across) < LOPSIDED;
    edit({ ...change, view, source: derivedFrom(scene.source, { equal: even }) });
  } else edit(change);
}

/** @param {(table: Table) => Table | Promise<Table>} change @param {Source} origin */
async function carryOut(change, origin) {
  // What is drawn while the server answers must not be lost, so then it starts again. Other data ends it.
  while (originOf(scene.source) === origin) {
    const asked = scene;
    const before = tableOf(asked);
    const table = await withFreshComponents(withKindsFitted(await change(before)), asked);
    const placed = await place(table, asked);
    const parts = /** @type {const} */ (["points", "classes", "table", "source"]);
    if (parts.every((part) => scene[part] === asked[part])) return show(before, table, placed);
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Changes are made in the order in which they were asked for. One that cannot be made changes nothing.
 * @param {(table: Table) => Table | Promise<Table>} change
 * @returns {Promise<boolean>} false once the person has been told why not
 */
export function changeTable(change) {
  const origin = originOf(scene.source);
  const done = queue.then(async () => {
    try {
      await carryOut(change, origin);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof BadEdit)) throw error;
      toast(`The table stays as it was. ${error.message.replace(/^./, (first) => first.toUpperCase())}`);
      return false;
    }
  });
  queue = done.catch(() => {});
  return done;
}

/** Hold out a share of all the rows, on the wall or not, and of each class. @param {number} share */
export const splitRows = (share) =>
  changeTable(async (table) => {
    const column = table.columns[table.label ?? -1];
    const names = table.numbers.map((_, row) => (column ? classIn(column, column.values[row]) : ""));
    // With a full set of classes, the rows that have none join the first.
    const known = [...new Set(names)].slice(0, catalog.limits.classes);
    const label = names.map((name) => String(Math.max(known.indexOf(name), 0)));
    const { test } = await call("split", { label, test_share: share, seed: 0 });
    if (share > 0 && !test.includes(true)) throw new BadEdit("There are too few rows in each class to set any aside.");
    return { ...table, test };
  });
