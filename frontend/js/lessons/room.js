/** Clears the playground of all that a step does not need, and keeps there what it does. css/lesson-room.css does the hiding. */

import { showCompare } from "../compare/index.js";
import { onAbort, set } from "../lib/dom.js";
import { scene, session, setSession, show, watch } from "../state/store.js";
import { togglePresenting } from "../views/presenting.js";

/** @import {Scene} from "../state/types.js" */
/** @import {Step} from "./types.js" */

/** With nothing to draw, a click asks the models why, and so changes nothing. */
const HARMLESS = "probe";

/** Escape backs out of what the student has opened, and no further. @param {KeyboardEvent} event @param {Scene} start @param {Step["compare"]} compare */
function backOut(event, start, compare) {
  const busy = session.gesturing || document.querySelector(":popover-open, dialog[open]");
  if (event.key !== "Escape" || busy) return;
  event.stopPropagation();
  if ((document.documentElement.dataset.compare ?? null) !== compare) showCompare(compare);
  else if (scene.probe !== start.probe) show({ probe: start.probe });
  else if (scene.look && !start.look) show({ look: null });
  else if (session.presenting) togglePresenting();
  else if (scene.step !== start.step) show({ step: start.step });
  setSession({ playing: false });
}

/**
 * The opened panel, the pin and the comparison that a step begins with have no button to bring them back, so they stay.
 * @param {Scene} start
 * @param {Step["compare"]} compare
 * @param {boolean} timeline
 * @param {AbortSignal} signal
 */
function keepInView(start, compare, timeline, signal) {
  addEventListener("keydown", (event) => backOut(event, start, compare), { capture: true, signal });
  let { look } = start;
  watch(
    () => [scene.look, scene.probe],
    () => {
      if (scene.source !== start.source) return;
      if (start.probe && !scene.probe) show({ probe: start.probe });
      if (start.look && scene.look && scene.chosen === start.chosen) look = scene.look;
      else if (start.look) show({ chosen: start.chosen, look });
    },
    signal,
  );
  if (!compare || timeline) return;
  const observer = new MutationObserver(() => document.documentElement.dataset.compare || showCompare(compare));
  observer.observe(document.documentElement, { attributeFilter: ["data-compare"] });
  onAbort(signal, () => observer.disconnect());
}

/** @param {Step} step @param {Scene} start @param {Step["compare"]} compare its tab, once that is due @param {AbortSignal} signal puts the room back */
export function arrangeRoom({ tools, timeline }, start, compare, signal) {
  keepInView(start, compare, timeline, signal);
  const root = document.documentElement;
  const still = scene.step;
  let tool = tools[0] ?? HARMLESS;
  setSession({ tool, label: 0, testPen: false, playing: false });
  root.classList.add("in-lesson");
  root.classList.toggle("with-topic", Boolean(start.look));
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
