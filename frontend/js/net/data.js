/** What the server makes for the scene: the catalog, generated sets, and the choice of test points. */

import { toast } from "../lib/toast.js";
import { catalog } from "../state/catalog.js";
import { carriedOver } from "../state/drawing.js";
import { blankScene, columnsOf, pointsFrom, viewAround } from "../state/scene.js";
import { edit, scene } from "../state/store.js";
import { call } from "./api.js";
import { splitRows } from "./table.js";

/** @import {Point, Recipe, Scene, Source} from "../state/types.js" */

export async function loadCatalog() {
  const [offered, samples] = await Promise.all([call("catalog"), call("samples")]);
  Object.assign(catalog, offered, { samples });
}

/** The points of generated sets, as they came. @type {WeakMap<Source, Point[]>} */
const stocks = new WeakMap();

/** A generated set, ready for `loadData`. @param {Recipe} recipe @param {AbortSignal} [signal] */
export async function generated(recipe, signal) {
  const { id, ...wanted } = recipe;
  const made = await call(`samples/${id}`, wanted, signal);
  const title = catalog.samples.find((sample) => sample.id === id)?.title ?? id;
  /** @type {Source} */
  const source = { title, equal: true, suits: made.suits, recipe };
  const points = pointsFrom(made.points, blankScene().classes);
  stocks.set(source, points);
  return { points, source, view: viewAround(points) };
}

/** Make the set on show again with another size, noise or seed, and keep what was done to it. @param {Recipe} recipe @param {AbortSignal} signal */
export async function regenerate(recipe, signal) {
  const { source } = scene;
  const stock = stocks.get(source) ?? (await generated(source.recipe ?? recipe, signal)).points;
  const fresh = await generated(recipe, signal);
  const points = carriedOver(scene.points, stock, fresh.points);
  // A set may have more classes than a stored scene names.
  const unnamed = fresh.points.some(({ label }) => label >= scene.classes.length);
  const spare = blankScene().classes.filter((name) => !scene.classes.includes(name));
  const classes = unnamed ? [...scene.classes, ...spare] : scene.classes;
  const look = scene.look && { topic: scene.look.topic };
  edit({ points, classes, source: fresh.source, look, step: null });
}

/** Set a seeded share of the points aside for testing. @param {number} share */
export async function splitPoints(share) {
  if (scene.table) return void (await splitRows(share));
  const { points, source } = scene;
  const label = columnsOf(scene).label;
  const { test } = await call("split", { label, test_share: share, seed: source.recipe?.seed ?? 0 });
  const held = new Map(points.map((point, i) => [point.id, test[i]]));
  if (scene.source !== source) return;
  edit({ points: scene.points.map((point) => ({ ...point, test: held.get(point.id) ?? point.test })) });
  if (!test.includes(true)) toast("There are too few points in each class to set any aside.");
}
