/** A toast's way back from data that has just been loaded. */

import { canUndo, scene, session, undo } from "../state/store.js";

/** It takes back the load, even if points have been drawn since the toast appeared. */
export function undoOffer() {
  const { source } = scene;
  const run = () => {
    while (scene.source === source && canUndo() && !session.gesturing) undo();
  };
  return { label: "Undo", run };
}
