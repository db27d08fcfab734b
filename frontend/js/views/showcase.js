/** Until the person has touched the data, each wall opens on a set that shows it off. */

import { generated } from "../net/data.js";
import { FIRST_RECIPE } from "../state/drawing.js";
import { byHand, firstPanels } from "../state/panels.js";
import { blankScene, columnsOf } from "../state/scene.js";
import { scene, show } from "../state/store.js";

/** @import {Recipe, Task} from "../state/types.js" */

/** @type {Record<Task, Recipe>} */
const RECIPES = {
  classification: FIRST_RECIPE,
  regression: { ...FIRST_RECIPE, id: "sine", size: 120 },
  // On these points each clusterer draws another picture, and so does each of the first four random starts.
  clustering: { ...FIRST_RECIPE, id: "stretched", noise: 0.1, seed: 53, test_share: 0 },
  anomaly: { ...FIRST_RECIPE, id: "unequal", noise: 0.1, test_share: 0 },
};

/** @type {Record<string, Awaited<ReturnType<typeof generated>>>} */
const sets = {};

/** They are all fetched at the start, so that a wall never shows the wrong one first. */
export const loadShowcases = () =>
  Promise.all(
    Object.entries(RECIPES).map(async ([wall, recipe]) => {
      sets[wall] = await generated(recipe);
    }),
  );

/** A wall's set. Its source is new each time, so that it is never saved over a drawing made on it. @param {Task} wall */
export const offer = (wall) => ({ ...sets[wall], source: { ...sets[wall].source, offered: true } });

export const firstScene = () => ({ ...blankScene(), ...offer("classification"), panels: firstPanels() });

export function untouched() {
  const { points } = sets[scene.wall];
  return (
    scene.source.offered &&
    scene.points.length === points.length &&
    JSON.stringify(columnsOf(scene)) === JSON.stringify(columnsOf({ points, classes: blankScene().classes })) &&
    scene.panels.every((panel) => byHand(panel).length === 0)
  );
}

/** @param {Task} wall */
export function switchWall(wall) {
  show(wall !== scene.wall && untouched() ? { ...offer(wall), wall, probe: null } : { wall });
}
