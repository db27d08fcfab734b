/** Starts the lessons, when the first is wanted, and opens them. */

import { unpack } from "../keeping/link.js";
import { trouble } from "../keeping/storage.js";
import { startClicker } from "./clicker.js";
import { openHanded, openListed, telling } from "./library.js";
import { loadMarking } from "./marking/load.js";
import { showListings, startMenu } from "./menu.js";
import { startPane } from "./pane.js";
import { yieldToOtherData } from "./run.js";

export const showMenu = () => telling(showListings);

/** @param {unknown} json */
export const openFile = (json) => telling(() => openHanded(json));

export const showMarking = async () => (await loadMarking())?.showMarking();

/** @param {unknown} json */
export const openHandIn = async (json) => (await loadMarking())?.markFile(json);

/** @param {string} id @param {number} step */
export const resume = (id, step) => telling(() => openListed(id, step));

/** @param {string} packed */
export const openLink = (packed) =>
  telling(async () => {
    const lesson = await unpack(packed);
    // A lecturer tries the link in the tab that it was copied from, where the editor would cover the lesson.
    /** @type {HTMLDialogElement | null} */ (document.querySelector("#lesson-editor"))?.close();
    await openHanded(lesson);
    // A reload resumes the lesson from storage, unless that is blocked; the link would pull back a student who had left.
    if (trouble() !== "blocked") history.replaceState(null, "", location.pathname + location.search);
  });

startMenu();
startPane();
startClicker();
yieldToOtherData();
