/** Keeping scenes: autosave, links and files. */

import { acceptFormat, acceptLink } from "../importing/files.js";
import { offerUndo } from "../importing/undo-offer.js";
import { isPrivate } from "../lib/address.js";
import { onDemand } from "../net/parts.js";
import { catalog } from "../state/catalog.js";
import { adopt, startAutosave, startFromOwn } from "./autosave.js";
import { FORMAT } from "./format.js";
import { firstScene, open, openAddress, openPacked, openStored } from "./opening.js";
import { startShareMenu } from "./share-menu.js";

export { suspendSaving } from "./autosave.js";

/** @type {() => Promise<import("../state/types.js").Scene>} */
let makeFresh;

/** @type {() => Promise<typeof import("./personal.js") | null>} */
const loadPersonal = onDemand("js/keeping/personal.js");
/** @type {Awaited<ReturnType<typeof loadPersonal>>} */
let personal = null;

/** @param {typeof makeFresh} fresh makes the scene of a first visit */
export async function openingScene(fresh) {
  makeFresh = async () => adopt(await fresh());
  if (catalog.lab) personal = await loadPersonal();
  if (isPrivate && personal) return startFromOwn(adopt(await personal.sceneFromPython()));
  return firstScene(makeFresh);
}

async function startAfresh() {
  await open(makeFresh);
  offerUndo("Started afresh.");
}

export function startKeeping() {
  startAutosave();
  startShareMenu(startAfresh);
  acceptFormat(FORMAT, openStored);
  acceptLink("scene", openPacked);
  addEventListener("hashchange", openAddress);
  personal?.startPersonalLab();
}
