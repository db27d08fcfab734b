/** The lesson that a lecturer is writing. It is the JSON of its file, changed in place and saved after each change. */

import { toStored } from "../../keeping/format.js";
import { isRecord } from "../../keeping/shapes.js";
import { wallPanels } from "../../state/scene.js";
import { edit, scene } from "../../state/store.js";
import { HEADER, readLesson } from "../format.js";
import { savedDraft } from "../memory.js";

/** @typedef {Record<string, any>} DraftStep */
/** @typedef {{title: string, summary: string, steps: DraftStep[]}} Draft */

/** @returns {Draft} */
export const emptyDraft = () => ({ ...HEADER, title: "My lesson", summary: "", steps: [] });

/** A draft may be unfinished, so only what the editor leans on is checked. @returns {Draft} */
export function loadDraft() {
  const saved = savedDraft.read();
  const sound = Array.isArray(saved?.steps) && saved.steps.every((/** @type {any} */ step) => isRecord(step?.scene));
  return sound && saved.version === HEADER.version ? saved : emptyDraft();
}

/** The scene on the page, without the walls that a step cannot show. */
export const currentScene = () => toStored({ ...scene, panels: wallPanels(scene) });

/** Show a step's scene, as one undo step. The other walls keep their models. @param {import("../../state/types.js").Scene} shown */
export function putOnPage(shown) {
  const free = Math.max(0, ...shown.panels.map(({ id }) => id)) + 1;
  const others = scene.panels.filter(({ wall }) => wall !== shown.wall).map((panel, i) => ({ ...panel, id: free + i }));
  edit({ ...shown, panels: [...wallPanels(shown), ...others] });
}

/** @param {number} number @returns {DraftStep} */
export const newStep = (number) => ({
  title: `Step ${number}`,
  text: "",
  scene: currentScene(),
  controls: [],
  tools: [],
  timeline: scene.step !== null,
});

/** A lesson as a draft in which every step has a whole scene, so that steps can change places. @param {any} json @returns {Draft} */
export function draftFrom(json) {
  const { title, summary, steps } = readLesson(json);
  const whole = steps.map(({ revealed, ...step }) => step);
  return { ...HEADER, title, summary, steps: whole };
}
