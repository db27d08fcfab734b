/** Guided lessons. */

import { acceptFormat, acceptLink } from "../importing/files.js";
import { fragment, unpack } from "../keeping/link.js";
import { startClicker } from "./clicker.js";
import { HEADER } from "./format.js";
import { openHandedIn, openListed, telling } from "./library.js";
import { place } from "./memory.js";
import { startMenu } from "./menu.js";
import { startPane } from "./pane.js";
import { yieldToOtherData } from "./run.js";

/** @param {string} packed */
async function openLink(packed) {
  // Once the lesson is in storage a reload resumes it from there; the link would pull back a student who had left.
  if (await openHandedIn(await unpack(packed))) history.replaceState(null, "", location.pathname + location.search);
}

export function startLessons() {
  startMenu();
  startPane();
  startClicker();
  yieldToOtherData();
  acceptFormat(HEADER.format, (json) => telling(() => openHandedIn(json)));
  acceptLink("lesson", (packed) => telling(() => openLink(packed)));
  const followLink = () => {
    const packed = fragment("lesson");
    if (packed !== null) telling(() => openLink(packed));
    return packed !== null;
  };
  addEventListener("hashchange", followLink);
  const { id, step } = place.read() ?? {};
  if (!followLink() && Number.isInteger(step)) telling(() => openListed(id, step));
}
