/** Clears the playground of all that a step does not need. css/lessons.css does the hiding. */

import { set } from "../lib/dom.js";
import { scene, session, setSession, watch } from "../state/store.js";

/** @import {Step} from "./types.js" */

/** With nothing to draw, a click asks the models why, and so changes nothing. */
const HARMLESS = "probe";

/** Returns how to put the room back. @param {Step} step */
export function arrangeRoom({ tools, timeline }) {
  const root = document.documentElement;
  const still = scene.step;
  let tool = tools[0] ?? HARMLESS;
  setSession({ tool, label: 0, testPen: false, playing: false });
  root.classList.add("in-lesson");
  root.classList.toggle("with-topic", Boolean(scene.look));
  set(root, { "data-tools": tools.join(" ") });
  const stops = [
    // The keys of hidden tools still work, so their choice is taken back.
    watch(
      () => [session.tool, session.testPen],
      () => {
        if (tools.includes(session.tool)) tool = session.tool;
        if (session.tool !== tool || session.testPen) setSession({ tool, testPen: false });
      },
    ),
    // Its caption could give an answer away. But whoever starts a run, by a key or from an explanation, needs it.
    watch(
      () => [scene.step],
      () => (timeline || (scene.step !== null && scene.step !== still)) && root.classList.add("with-timeline"),
    ),
  ];
  return () => {
    for (const stop of stops) stop();
    root.classList.remove("in-lesson", "with-topic", "with-timeline");
    set(root, { "data-tools": null });
  };
}
