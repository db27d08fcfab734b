/** Clears the playground of all that a step does not need. css/lessons.css does the hiding. */

import { onAbort, set } from "../lib/dom.js";
import { scene, session, setSession, watch } from "../state/store.js";

/** @import {Step} from "./types.js" */

/** With nothing to draw, a click asks the models why, and so changes nothing. */
const HARMLESS = "probe";

/** @param {Step} step @param {AbortSignal} signal puts the room back */
export function arrangeRoom({ tools, timeline }, signal) {
  const root = document.documentElement;
  const still = scene.step;
  let tool = tools[0] ?? HARMLESS;
  setSession({ tool, label: 0, testPen: false, playing: false });
  root.classList.add("in-lesson");
  root.classList.toggle("with-topic", Boolean(scene.look));
  set(root, { "data-tools": tools.join(" ") });
  // The keys of hidden tools still work, so their choice is taken back.
  watch(
    () => [session.tool, session.testPen],
    () => {
      if (tools.includes(session.tool)) tool = session.tool;
      if (session.tool !== tool || session.testPen) setSession({ tool, testPen: false });
    },
    signal,
  );
  // Its caption could give an answer away. But whoever starts a run, by a key or from an explanation, needs it.
  watch(
    () => [scene.step],
    () => (timeline || (scene.step !== null && scene.step !== still)) && root.classList.add("with-timeline"),
    signal,
  );
  onAbort(signal, () => {
    root.classList.remove("in-lesson", "with-topic", "with-timeline");
    set(root, { "data-tools": null });
  });
}
