/** The ways into guided lessons: the menu, a file, a link and a reload. The rest is fetched when one is taken. */

import { acceptFormat, acceptLink } from "../importing/files.js";
import { fragment } from "../keeping/link.js";
import { tab } from "../keeping/storage.js";
import { button, h, part } from "../lib/dom.js";
import { loadingNote, onDemand } from "../net/parts.js";
import { HEADER, place } from "./memory.js";

/** The `format` of the file that a student hands in. */
export const HAND_IN = "boundarylab-hand-in";
/** Under this key a tab remembers that it shows the marking view. */
export const MARKING = "boundarylab-marking";

/** @type {() => Promise<typeof import("./start.js") | null>} */
const loadLessons = onDemand("js/lessons/start.js");

/** A tab that is sent to a scene shows it, and not the lesson that it was in. */
const cameForScene = fragment("scene") !== null;

/** @param {string} packed */
const openLink = async (packed) => (await loadLessons())?.openLink(packed);

function followLink() {
  const packed = fragment("lesson");
  if (packed !== null) openLink(packed);
  return packed !== null;
}

function addMenu() {
  const attributes = { id: "lessons-menu", class: "menu", popover: true, "aria-label": "Lessons" };
  const menu = h("section", attributes, loadingNote());
  menu.addEventListener("beforetoggle", async ({ newState }) => {
    if (newState !== "open") return;
    const lessons = await loadLessons();
    if (lessons) lessons.showMenu();
    else menu.hidePopover();
  });
  part("menus").append(button({ id: "lessons-button", popovertarget: menu.id }, "Lessons"));
  part("top-bar").after(menu);
}

export async function startLessons() {
  addMenu();
  acceptFormat(HEADER.format, async (json) => (await loadLessons())?.openFile(json));
  acceptFormat(HAND_IN, async (json) => (await loadLessons())?.openHandIn(json));
  acceptLink("lesson", openLink);
  addEventListener("hashchange", followLink);
  if (cameForScene) place.write(null);
  const { id, step } = place.read() ?? {};
  if (followLink()) return;
  if (tab.read(MARKING) && !cameForScene) (await loadLessons())?.showMarking();
  else if (Number.isInteger(step)) (await loadLessons())?.resume(id, step);
}
