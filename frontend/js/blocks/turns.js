/**
 * A button's action is written for the scene that its reply answered. Once the scene has moved on it would undo
 * what was done since, so presses wait, in order, for the reply that is on its way.
 */

import { resultOf } from "../state/results.js";
import { alike } from "../state/scene.js";
import { scene, watch } from "../state/store.js";

/** @type {(() => unknown)[]} */
const waiting = [];

function next() {
  const before = scene;
  const { fit, current } = resultOf(scene.chosen);
  const fresh = !fit || current || alike(fit.scene, scene);
  while (fresh && scene === before && waiting.length > 0) waiting.shift()?.();
}

/** Run this as soon as the blocks on show were made for the scene as it is. @param {() => unknown} press */
export function inTurn(press) {
  waiting.push(press);
  next();
}

export function startTurns() {
  watch(
    () => [scene.chosen, scene.look?.topic, scene.source],
    () => waiting.splice(0),
  );
  // After the other watchers, which ask for the next reply and show the last.
  watch(
    () => [resultOf(scene.chosen), scene],
    () => queueMicrotask(next),
  );
}
