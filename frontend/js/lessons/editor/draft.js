/** The lessons that a lecturer is writing. A draft is the JSON of its file, changed in place and saved after each change. */

import { tabOnShow } from "../../compare/index.js";
import { toStored } from "../../keeping/format.js";
import { sceneOnShow } from "../../keeping/opening.js";
import { isRecord, Unreadable } from "../../keeping/shapes.js";
import * as storage from "../../keeping/storage.js";
import { wallPanels } from "../../state/scene.js";
import { edit, scene } from "../../state/store.js";
import { HEADING, readLesson } from "../format.js";
import { upgradeProse } from "../markup.js";
import { outline } from "../scenes.js";

/** @typedef {Record<string, any>} DraftStep */
/** @typedef {{title: string, summary: string, steps: DraftStep[], homework?: {id: string}, switchedOff?: {id: string}}} Draft */

const PREFIX = "boundarylab-lesson-draft";
const TAB_KEY = "boundarylab-lesson-editing";

/** @returns {Draft} */
const emptyDraft = () => ({ ...HEADING, title: "My lesson", summary: "", steps: [] });

/** A draft may be unfinished, so only what the editor leans on is checked. @param {string} key @returns {Draft | null} */
function draftAt(key) {
  const saved = storage.parsed(storage.read(key));
  const sound = Array.isArray(saved?.steps) && saved.steps.every((/** @type {any} */ step) => isRecord(step?.scene));
  if (!sound || saved.version !== 1) return sound && saved.version === HEADING.version ? saved : null;
  for (const step of saved.steps) for (const part of [step, step.switchedOff ?? {}]) upgradeProse(part);
  return { ...saved, ...HEADING };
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

/** The scene on the page, without the walls and the columns that a step cannot show. */
export const currentScene = () => toStored({ ...sceneOnShow(), panels: wallPanels(scene), table: null });

/** Show a step's scene, as one undo step. The other walls keep their models. @param {import("../../state/types.js").Scene} shown */
export function putOnPage(shown) {
  const free = Math.max(0, ...shown.panels.map(({ id }) => id)) + 1;
  const others = scene.panels.filter(({ wall }) => wall !== shown.wall).map((panel, i) => ({ ...panel, id: free + i }));
  edit({ ...shown, panels: [...wallPanels(shown), ...others] });
}

/** @param {number} number @returns {DraftStep} */
export const newStep = (number) => ({
  id: storage.newId(),
  title: `Step ${number}`,
  text: "",
  scene: currentScene(),
  controls: [],
  tools: [],
  timeline: scene.step !== null,
  compare: tabOnShow(),
});

/** A lesson as a draft in which every step has a whole scene, so that steps can change places. @param {any} json @returns {Draft} */
export function draftFrom(json) {
  const { title, summary, homework, steps } = readLesson(json);
  if (homework?.handout)
    throw new Unreadable("This is the students' handout, which holds no answers. Edit your own copy.");
  const whole = steps.map(({ revealed, edition, ...step }) => ({
    ...step,
    id: homework ? step.id : storage.newId(),
    marks: step.question || step.challenge ? step.marks : null,
  }));
  return { ...HEADING, title, summary, homework: homework ? { id: homework.id } : undefined, steps: whole };
}

/**
 * Give a step the scene on the page. Another model may have a panel's id there, so whatever names that panel
 * names its model from now on: it finds the model's new place, or is seen to have lost it.
 * @param {DraftStep} step
 */
export function replaceScene(step) {
  const gone = wallPanels(outline(step.scene)).filter(
    (was) => !wallPanels(scene).some(({ id, model }) => id === was.id && model === was.model),
  );
  /** @param {string} name */
  const renamed = (name) => gone.find(({ id }) => String(id) === name)?.model ?? name;
  /** @param {string} text */
  const quoting = (text) => text.replace(/(?<=\{(?:start\.)?)\d+(?=\.[a-z])/g, renamed);
  /** @param {string[]} paths */
  const settings = (paths) => paths.map((path) => path.replace(/^\d+/, renamed));
  for (const key of ["text", "question", "challenge", "switchedOff"]) {
    if (step[key]) step[key] = JSON.parse(quoting(JSON.stringify(step[key])));
  }
  for (const { question } of [step, step.switchedOff ?? {}]) if (question && gone.length > 0) question.reveal = null;
  step.controls = settings(step.controls);
  if (step.challenge) step.challenge.free = settings(step.challenge.free);
  step.scene = { ...currentScene(), hide_test: step.scene.hide_test };
}
