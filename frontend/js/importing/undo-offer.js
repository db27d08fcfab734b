/** A toast with the way back from data that has just been loaded. */

import { toast } from "../lib/toast.js";
import { canUndo, scene, session, undo, watch } from "../state/store.js";
import { originOf } from "../state/table.js";

/** It takes back the load, even if points have been drawn since, and goes when that data does or its table is changed. @param {string} message */
export function offerUndo(message) {
  const origin = originOf(scene.source);
  const isLoaded = () => originOf(scene.source) === origin;
  const { table } = scene;
  const stands = () => isLoaded() && scene.table === table;
  const run = () => {
    while (isLoaded() && canUndo() && !session.gesturing) undo();
  };
  const withdraw = toast(message, { label: "Undo", run });
  const gone = new AbortController();
  gone.signal.addEventListener("abort", withdraw);
  watch(
    () => [stands()],
    () => stands() || gone.abort(),
    gone.signal,
  );
}
