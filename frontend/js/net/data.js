/** What the server makes for the scene: the catalog, generated sets, and the choice of test points. */

import { toast } from "../lib/toast.js";
import { catalog } from "../state/catalog.js";
import { blankScene, columnsOf, pointsFrom, viewAround } from "../state/scene.js";
import { edit, scene } from "../state/store.js";
import { call } from "./api.js";

/** @import {Recipe, Source} from "../state/types.js" */

export async function loadCatalog() {
  const [offered, samples] = await Promise.all([call("catalog"), call("samples")]);
  Object.assign(catalog, offered, { samples });
}

/** A generated set, ready for `loadData`. @param {Recipe} recipe @param {AbortSignal} [signal] */
export async function generated(recipe, signal) {
  const { id, ...wanted } = recipe;
  const { points, suits } = await call(`samples/${id}`, wanted, signal);
  const title = catalog.samples.find((sample) => sample.id === id)?.title ?? id;
  /** @type {Source} */
  const source = { title, equal: true, suits, recipe };
  const made = pointsFrom(points, blankScene().classes);
  return { points: made, source, view: viewAround(made) };
}

/** Set a seeded share of the points aside for testing; 0 makes them all train. @param {number} share */
export async function splitPoints(share) {
  const { points, source } = scene;
  const label = columnsOf(scene).label;
  const { test } = await call("split", { label, test_share: share, seed: source.recipe?.seed ?? 0 });
  const held = new Map(points.map((point, i) => [point.id, test[i]]));
  if (scene.source !== source) return;
  edit({ points: scene.points.map((point) => ({ ...point, test: held.get(point.id) ?? point.test })) });
  if (share > 0 && !test.includes(true)) toast("There are too few points in each class to set any aside.");
}
