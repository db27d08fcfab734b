/** The lessons that a lecturer is writing. A draft is the JSON of its file, changed in place and saved after each change. */

import { toStored } from "../../keeping/format.js";
import { sceneOnShow } from "../../keeping/opening.js";
import { isRecord } from "../../keeping/shapes.js";
import * as storage from "../../keeping/storage.js";
import { wallPanels } from "../../state/scene.js";
import { edit, scene } from "../../state/store.js";
import { readLesson } from "../format.js";
import { HEADER } from "../memory.js";

/** @typedef {Record<string, any>} DraftStep */
/** @typedef {{title: string, summary: string, steps: DraftStep[]}} Draft */

const PREFIX = "boundarylab-lesson-draft";
const TAB_KEY = "boundarylab-lesson-editing";

/** @returns {Draft} */
const emptyDraft = () => ({ ...HEADER, title: "My lesson", summary: "", steps: [] });

/** A draft may be unfinished, so only what the editor leans on is checked. @param {string} key @returns {Draft | null} */
function draftAt(key) {
  const saved = storage.parsed(storage.read(key));
  const sound = Array.isArray(saved?.steps) && saved.steps.every((/** @type {any} */ step) => isRecord(step?.scene));
  return sound && saved.version === HEADER.version ? saved : null;
}

/** Oldest first. One that cannot be read is left alone: a later release may have written it. */
export const savedDrafts = () =>
  storage.keys(PREFIX).flatMap((key) => {
    const draft = draftAt(key);
    return draft ? [{ key, draft }] : [];
  });

/** A draft in the editor, and its place in storage. */
export class OpenDraft {
  /** @param {string} [key] of a saved draft; without one it is new, and is saved from its first change */
  constructor(key) {
    this.slot = new storage.Slot(`${PREFIX}-`, key);
    this.draft = draftAt(this.slot.key) ?? emptyDraft();
    this.saved = JSON.stringify(this.draft);
    storage.tab.write(TAB_KEY, this.slot.key);
  }

  /** The one that this tab had open, or else the newest. */
  static latest() {
    const keys = savedDrafts().map(({ key }) => key);
    return new OpenDraft(keys.find((key) => key === storage.tab.read(TAB_KEY)) ?? keys.at(-1));
  }

  /** Returns whether it had changed. */
  save() {
    const text = JSON.stringify(this.draft);
    if (text === this.saved) return false;
    this.saved = text;
    this.slot.save(text, true);
    storage.tab.write(TAB_KEY, this.slot.key);
    return true;
  }
}

/** The scene on the page, without the walls that a step cannot show. */
export const currentScene = () => toStored({ ...sceneOnShow(), panels: wallPanels(scene) });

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
