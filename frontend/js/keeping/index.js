/** Keeping scenes: autosave, links and files. */

import { acceptFormat, acceptLink } from "../importing/files.js";
import { undoOffer } from "../importing/undo-offer.js";
import { toast } from "../lib/toast.js";
import { adopt, startAutosave } from "./autosave.js";
import { FORMAT } from "./format.js";
import { firstScene, open, openAddress, openPacked, openStored } from "./opening.js";
import { startShareMenu } from "./share-menu.js";

export { suspendSaving } from "./autosave.js";

/** @type {() => Promise<import("../state/types.js").Scene>} */
let makeFresh;

/** @param {typeof makeFresh} fresh makes the scene of a first visit */
export function openingScene(fresh) {
  makeFresh = async () => adopt(await fresh());
  return firstScene(makeFresh);
}

async function startAfresh() {
  await open(makeFresh);
  toast("Started afresh.", undoOffer());
}

export function startKeeping() {
  startAutosave();
  startShareMenu(startAfresh);
  acceptFormat(FORMAT, openStored);
  acceptLink("scene", openPacked);
  addEventListener("hashchange", openAddress);
}
