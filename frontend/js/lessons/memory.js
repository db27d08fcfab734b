/** What the browser keeps of lessons. If its storage is blocked or full, that lasts until the page closes. */

import { isRecord } from "../keeping/shapes.js";

/** @param {string} name @param {"localStorage" | "sessionStorage"} storage */
function slot(name, storage = "localStorage") {
  const key = `boundarylab-lesson-${name}`;
  /** @type {{value: any} | null} */
  let unsaved = null;
  return {
    /** @returns {any} */
    read() {
      if (unsaved) return unsaved.value;
      try {
        return JSON.parse(window[storage].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** Returns whether it will survive a reload. @param {unknown} value */
    write(value) {
      try {
        window[storage].setItem(key, JSON.stringify(value));
        unsaved = null;
      } catch {
        unsaved = { value };
      }
      return !unsaved;
    },
  };
}

const progress = slot("progress");
/** The lesson last opened from a file or link. */
export const handedIn = slot("handed-in");
export const savedDraft = slot("draft");
/** Which lesson this tab is in, and at which step. */
export const place = slot("place", "sessionStorage");

/** @param {string} id @returns {{step: number, done: boolean}} */
export function progressOf(id) {
  const { step, done } = progress.read()?.[id] ?? {};
  return { step: Number.isInteger(step) && step > 0 ? step : 0, done: done === true };
}

/** @param {string} id @param {{step?: number, done?: boolean}} change */
export function noteProgress(id, change) {
  const all = progress.read();
  progress.write({ ...(isRecord(all) && all), [id]: { ...progressOf(id), ...change } });
}
