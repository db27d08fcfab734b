/** Edits to the points and their classes. */

import { clamp, count } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { catalog } from "./catalog.js";
import { classKeys, onOtherData } from "./panels.js";
import { blankScene, newPoint, viewAround } from "./scene.js";
import { edit, scene, session, setSession } from "./store.js";
import { mostPoints } from "./table.js";

/** @import {Pair, Point, Recipe, Scene} from "./types.js" */

export const TEST_SHARE = 0.25;

/** A view can reach a little past the coordinates that a point may have. @param {number} value */
const allowed = (value) => clamp(value, -catalog.limits.coordinate, catalog.limits.coordinate);

/** Add points in the pen's class, as many as the limit allows. Returns them. @param {Pair[]} places */
export function addPoints(places) {
  const room = Math.max(mostPoints(scene) - scene.points.length, 0);
  if (room < places.length) toast(`The limit is ${count(mostPoints(scene), "point")}. Erase some to draw more.`);
  const added = places.slice(0, room).map(([x, y]) => newPoint(allowed(x), allowed(y), session.label, session.testPen));
  if (added.length) edit({ points: [...scene.points, ...added] });
  return added;
}

/** @param {number} id @param {Pair} place */
export function movePoint(id, [x, y]) {
  edit({ points: scene.points.map((point) => (point.id === id ? { ...point, x: allowed(x), y: allowed(y) } : point)) });
}

/** @param {(point: Point) => boolean} doomed */
export function erasePoints(doomed) {
  const points = scene.points.filter((point) => !doomed(point));
  if (points.length < scene.points.length) edit({ points });
}

export const trainOnAll = () => edit({ points: scene.points.map((point) => ({ ...point, test: false })) });

/** Remove every point, and their table. The axes stay as they are. */
export function clearPoints() {
  const { title, recipe, credit, ...kept } = scene.source;
  if (scene.points.length)
    edit({ points: [], table: null, source: { ...kept, title: blankScene().source.title }, step: null });
}

/** Real data is not edited by accident: a table opens with the tool that changes nothing. */
export const firstTool = () => (scene.source.equal || scene.points.length === 0 ? "point" : "select");

/** Draw with this class. The one after the last is added. @param {number} label */
export function chooseClass(label) {
  const n = scene.classes.length;
  if (label >= catalog.limits.classes) return;
  if (label > n) return void toast(`There is no class ${label + 1} yet. Key ${n + 1} adds the next one.`);
  const unused = [..."ABCDEFGHIJKLMNOPQRST"].filter((name) => !scene.classes.includes(name));
  if (label === n) edit({ classes: [...scene.classes, unused[0]] });
  setSession({ label, tool: session.tool === "brush" ? "brush" : "point" });
}

/** Settings that name the class follow it. @param {number} label @param {string} name */
export function renameClass(label, name) {
  const old = scene.classes[label];
  const panels = scene.panels.map((panel) => {
    const keys = classKeys(panel);
    const text = JSON.stringify(panel.params);
    return { ...panel, params: JSON.parse(text, (key, value) => (keys.includes(key) && value === old ? name : value)) };
  });
  edit({ classes: scene.classes.with(label, name), panels });
}

/**
 * A set made again, with the work that was done on the old one. The nth point of a set is the same point at any
 * size and noise, so one that was erased stays erased. Points that were added or moved stay where they are.
 * @param {Point[]} points as they stand
 * @param {Point[]} stock the old set, as it was generated
 * @param {Point[]} fresh the new set
 */
export function carriedOver(points, stock, fresh) {
  /** @param {Point} point */
  const key = ({ x, y, label }) => `${x} ${y} ${label}`;
  const standing = new Map(points.map((point) => [key(point), point]));
  const kept = stock.map((point) => standing.get(key(point)));
  const generated = new Set(kept);
  const own = points.filter((point) => !generated.has(point));
  const resplit = kept.some((point, i) => point && point.test !== stock[i].test);
  if (own.length === 0 && !resplit && !generated.has(undefined)) return fresh;

  const allTrain = resplit && !kept.some((point) => point?.test);
  const made = fresh
    .map((point, i) => ({ ...point, test: resplit ? (kept[i]?.test ?? (point.test && !allTrain)) : point.test }))
    .filter((_, i) => i >= stock.length || kept[i])
    .slice(0, catalog.limits.points - own.length);
  return [...made, ...own.map(({ x, y, label, test }) => newPoint(x, y, label, test))];
}

/**
 * Put other data on the wall, as one undo step. Settings that were tied to the old points go with them:
 * those made by hand, and if the units change, those that the data has its own values for.
 * @param {Pick<Scene, "points" | "source"> & Partial<Scene>} data
 */
export function loadData(data) {
  const sameUnits = scene.source.equal && data.source.equal;
  /** @param {string} name */
  const carriesOver = (name) => sameUnits || !(name in { ...scene.source.suits, ...data.source.suits });
  const panels = scene.panels.map((panel) => onOtherData(panel, data.source.suits, carriesOver));
  const { classes, axes } = blankScene();
  const look = scene.look && { topic: scene.look.topic };
  const view = viewAround(data.points);
  edit({ classes, axes, table: null, view, panels, look, step: null, probe: null, anchors: {}, ...data });
}

/**
 * Data that comes late must not replace what was drawn meanwhile, so then it is only offered.
 * @param {Point[]} pointsWhenAsked
 * @param {string} title
 * @param {() => unknown} run loads it
 */
export function unlessDrawnSince(pointsWhenAsked, title, run) {
  if (scene.points === pointsWhenAsked) run();
  else toast(`You have drawn since you chose ${title}.`, { label: "Load it now", run });
}

/** @type {Recipe} */
export const FIRST_RECIPE = { id: "moons", size: 200, noise: 0.3, seed: 10, test_share: TEST_SHARE };
