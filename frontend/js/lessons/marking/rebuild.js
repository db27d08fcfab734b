/**
 * A student's scene, put together from the lecturer's own and those parts of the file that a student can change.
 * The file is not believed about anything else: its recipe, its seed, its wall, or which point is which.
 */

import { fromStored, toStored } from "../../keeping/format.js";
import { valuesOf } from "../../state/panels.js";
import { newPoint } from "../../state/scene.js";

/** @import {Point, Scene} from "../../state/types.js" */
/** @import {Entry} from "../homework/hand-in.js" */

/**
 * A point keeps its id, by which the judge knows it, only if it has its class and its part, and no other claims to be it.
 * @param {Point[]} points
 * @param {number[]} origins
 * @param {Scene} start
 */
function traced(points, origins, start) {
  const unclaimed = new Map(start.points.entries());
  const claims = points.map((point, i) => {
    const was = unclaimed.get(origins[i]);
    if (was?.label !== point.label || was.test !== point.test) return null;
    unclaimed.delete(origins[i]);
    return { ...point, id: was.id };
  });
  const added = points.filter((_, i) => !claims[i]).map(({ x, y, label, test }) => newPoint(x, y, label, test));
  // In their first order, since that decides the folds and the bootstrap samples.
  return { kept: claims.flatMap((point) => point ?? []).sort((a, b) => a.id - b.id), added };
}

/** It throws an `Unreadable` if the entry's scene is damaged. @param {Entry} entry @param {Scene} start @returns {{scene: Scene, foul: string | null}} */
export function rebuilt({ scene: stored, origins }, start) {
  if (!stored) return { scene: start, foul: null };
  const given = fromStored(stored);
  const { kept, added } = traced(given.points, origins, start);
  const panels = start.panels.flatMap((was) => {
    const now = given.panels.find(({ id, model, task }) => id === was.id && model === was.model && task === was.task);
    return now ? [{ ...was, params: valuesOf(now, given), seed: now.seed }] : [];
  });
  const spare = given.classes.slice(start.classes.length).filter((name) => !start.classes.includes(name));
  const classes = [...start.classes, ...spare];
  const shown = panels.find(({ id, wall }) => id === given.chosen && wall === start.wall);
  const scene = {
    ...start,
    ...{ points: [...kept, ...added], classes, panels, view: given.view, probe: given.probe, step: null, anchors: {} },
    ...{ chosen: shown?.id ?? null, look: shown ? given.look : null },
  };
  fromStored(toStored(scene)); // The parts may be sound and yet not fit together.
  return { scene, foul: added.some(({ test }) => test) ? "It has test points that the step did not give." : null };
}
