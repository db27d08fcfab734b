/** A toast's way back from data that has just been loaded. */

import { canUndo, scene, session, undo } from "../state/store.js";
import { originOf } from "../state/table.js";

/** It takes back the load, even if points have been drawn since the toast appeared. */
export function undoOffer() {
  const origin = originOf(scene.source);
  const run = () => {
    while (originOf(scene.source) === origin && canUndo() && !session.gesturing) undo();
  };
  return { label: "Undo", run };
}
