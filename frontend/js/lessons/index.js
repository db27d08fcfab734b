/** Guided lessons. */

import { acceptFormat, acceptLink } from "../importing/files.js";
import { fragment, unpack } from "../keeping/link.js";
import { trouble } from "../keeping/storage.js";
import { startClicker } from "./clicker.js";
import { HEADER } from "./format.js";
import { openHanded, openListed, telling } from "./library.js";
import { place } from "./memory.js";
import { startMenu } from "./menu.js";
import { startPane } from "./pane.js";
import { yieldToOtherData } from "./run.js";

/** A tab that is sent to a scene shows it, and not the lesson that it was in. */
const cameForScene = fragment("scene") !== null;

/** @param {string} packed */
async function openLink(packed) {
  await openHanded(await unpack(packed));
  // A reload resumes the lesson from storage, unless that is blocked; the link would pull back a student who had left.
  if (trouble() !== "blocked") history.replaceState(null, "", location.pathname + location.search);
}

export function startLessons() {
  startMenu();
  startPane();
  startClicker();
  yieldToOtherData();
  acceptFormat(HEADER.format, (json) => telling(() => openHanded(json)));
  acceptLink("lesson", (packed) => telling(() => openLink(packed)));
  const followLink = () => {
    const packed = fragment("lesson");
    if (packed !== null) telling(() => openLink(packed));
    return packed !== null;
  };
  addEventListener("hashchange", followLink);
  if (cameForScene) place.write(null);
  const { id, step } = place.read() ?? {};
  if (!followLink() && Number.isInteger(step)) telling(() => openListed(id, step));
}
