/** Edits to the points and their classes. */

import { clamp, count } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { catalog } from "./catalog.js";
import { blankScene, newPoint, viewAround } from "./scene.js";
import { edit, scene, session, setSession } from "./store.js";

/** @import {Pair, Point, Recipe, Scene} from "./types.js" */

export const TEST_SHARE = 0.25;

/** A view can reach a little past the coordinates that a point may have. @param {number} value */
const allowed = (value) => clamp(value, -catalog.limits.coordinate, catalog.limits.coordinate);

/** Add points in the pen's class, as many as the limit allows. Returns them. @param {Pair[]} places */
export function addPoints(places) {
  const room = catalog.limits.points - scene.points.length;
  if (room < places.length) toast(`The limit is ${count(catalog.limits.points, "point")}. Erase some to draw more.`);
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

/** Remove every point. The axes stay as they are. */
export function clearPoints() {
  const { title, recipe, credit, ...kept } = scene.source;
  if (scene.points.length) edit({ points: [], source: { ...kept, title: blankScene().source.title }, step: null });
}

/** Draw with this class, adding classes up to it if need be. @param {number} label */
export function chooseClass(label) {
  if (label >= catalog.limits.classes) return;
  const unused = [..."ABCDEFGHIJKLMNOPQRST"].filter((name) => !scene.classes.includes(name));
  const missing = label + 1 - scene.classes.length;
  if (missing > 0) edit({ classes: [...scene.classes, ...unused.slice(0, missing)] });
  setSession({ label, tool: session.tool === "brush" ? "brush" : "point" });
}

/** @param {number} label @param {string} name */
export const renameClass = (label, name) => edit({ classes: scene.classes.with(label, name) });

/**
 * Put other data on the wall, as one undo step. Settings that were tied to the old points go with them:
 * centres and stumps placed by hand, and if the units change, those that the data has its own values for.
 * @param {Pick<Scene, "points" | "source"> & Partial<Scene>} data
 */
export function loadData(data) {
  const sameUnits = scene.source.equal && data.source.equal;
  /** @param {[string, unknown]} setting */
  const carriesOver = ([name, value]) =>
    !Array.isArray(value) &&
    name !== "replay" &&
    (sameUnits || !(name in { ...scene.source.suits, ...data.source.suits }));
  const panels = scene.panels.map((panel) => ({
    ...panel,
    params: Object.fromEntries(Object.entries(panel.params).filter(carriesOver)),
  }));
  const { classes, axes } = blankScene();
  const look = scene.look && { topic: scene.look.topic };
  edit({ classes, axes, view: viewAround(data.points), panels, look, step: null, probe: null, ...data });
}

/** @type {Recipe} */
export const FIRST_RECIPE = { id: "moons", size: 200, noise: 0.3, seed: 10, test_share: TEST_SHARE };
