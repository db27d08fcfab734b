/**
 * Saves the scene as it changes.
 *
 * Each source of points has a slot of its own on the shelf, which only this tab writes. So clearing, loading
 * other data or opening a link leaves the drawing before it where it was, and so does any other tab.
 */

import { notify, scene, session, watch } from "../state/store.js";
import * as shelf from "./shelf.js";

/** @import {Point, Scene, Source} from "../state/types.js" */
/** @typedef {{id: string, stock: Point[] | null}} Slot `stock` is the points if they can be had again elsewhere */

const TAB_KEY = "boundarylab:tab";
const REST = 400;

/** @type {WeakMap<Source, Slot>} */
const slots = new WeakMap();
/** @type {Scene | null} */
let unsaved = null;
let timer = 0;
let suspensions = 0;

/** Why the last save failed. @type {"full" | "blocked" | null} */
export let trouble = null;

/** `randomUUID` is missing on plain http. */
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Give an opened scene its slot. @param {Scene} opened @param {boolean} drawn */
export function adopt(opened, drawn, id = newId()) {
  slots.set(opened.source, { id, stock: drawn ? null : opened.points });
  return opened;
}

/** @param {Scene} of */
export function slotOf(of) {
  if (!slots.has(of.source)) adopt(of, !of.source.recipe && !of.source.credit);
  return /** @type {Slot} */ (slots.get(of.source));
}

/** @param {Scene} of */
const isDrawn = (of) => of.points.length > 0 && of.points !== slotOf(of).stock;

/** What this tab showed before, or else the newest of any tab; and whether this tab may go on writing there. */
export function lastEntry() {
  try {
    const [all, id] = [shelf.entries(), sessionStorage.getItem(TAB_KEY)];
    const own = all.find((entry) => entry.id === id);
    // A duplicated tab inherits the id, but does not arrive by a reload.
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return { entry: own ?? all.at(0), mine: Boolean(own) && arrival.type === "reload" };
  } catch {
    return { entry: undefined, mine: false }; // The first save will report it.
  }
}

/** Write what is waiting to be written. */
export function saveNow() {
  clearTimeout(timer);
  if (!unsaved) return;
  try {
    const { id } = slotOf(unsaved);
    shelf.write(id, unsaved, isDrawn(unsaved));
    sessionStorage.setItem(TAB_KEY, id);
    [unsaved, trouble] = [null, null];
  } catch (error) {
    trouble = /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
  }
  notify();
}

/** Writing waits for the hand to rest, so that it costs a stroke nothing. */
function follow() {
  if (suspensions > 0) return;
  slotOf(scene);
  if (unsaved && unsaved.source !== scene.source && isDrawn(unsaved)) saveNow();
  unsaved = scene;
  clearTimeout(timer);
  if (!session.gesturing) timer = setTimeout(saveNow, REST);
}

/** Save the scene as it is, and no other until the returned function is called. */
export function suspendSaving() {
  follow();
  saveNow();
  suspensions++;
  let resumed = false;
  return () => {
    if (!resumed) suspensions--;
    resumed = true;
    notify();
  };
}

export const isSuspended = () => suspensions > 0;

export function startAutosave() {
  watch(() => [scene, session.gesturing, suspensions], follow);
  saveNow();
  // A phone may end a hidden tab without another word.
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("pagehide", () => {
    // Another tab may have tidied this one's slot away, and a reload needs it.
    if (!trouble && !isSuspended() && !shelf.read(slotOf(scene).id)) follow();
    saveNow();
  });
}
