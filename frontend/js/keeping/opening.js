/** Opening scenes from links, files and the shelf. One that cannot be read changes nothing. */

import { download } from "../lib/download.js";
import { toast } from "../lib/toast.js";
import { edit, scene } from "../state/store.js";
import { viewOnShow } from "../views/wall.js";
import { adopt, lastEntry, startFromOwn } from "./autosave.js";
import { fromStored, toStored } from "./format.js";
import { fragment, unpack } from "./link.js";
import { Unreadable } from "./shapes.js";
import * as shelf from "./shelf.js";

/** @import {Scene} from "../state/types.js" */

/** The scene that `reading` gives, or null once the person has been told why not. @param {() => Scene | Promise<Scene>} reading */
async function attempt(reading) {
  try {
    return await reading();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    toast(error.message);
    return null;
  }
}

/** Until its points are edited, a scene can be had again from its link or file. @param {unknown} json */
const received = (json) => adopt(fromStored(json));

/** @param {shelf.Entry} entry @param {string} [key] to go on saving under; without one, the entry stays as it is */
function shelved(entry, key) {
  const json = shelf.read(entry.key);
  if (!json) throw new Unreadable("The saved scene is damaged, or another tab has removed it.");
  const opened = fromStored(json);
  return adopt({ ...opened, source: { ...opened.source, offered: entry.offered } }, entry, key);
}

/** The address gives up its scene, or a reload would put that back over the edits made since. */
function takeLink() {
  const packed = fragment("scene");
  if (packed !== null) history.replaceState(history.state, "", location.pathname + location.search);
  return packed;
}

/**
 * The scene to start on: the link's, else the one saved last, else a fresh one.
 * @param {() => Promise<Scene>} fresh
 */
export async function firstScene(fresh) {
  const packed = takeLink();
  const linked = packed !== null && (await attempt(async () => received(await unpack(packed))));
  const entry = lastEntry();
  return startFromOwn(linked || (entry && (await attempt(() => shelved(entry, entry.key)))) || (await fresh()));
}

/** Put a whole scene on the page, as one undo step. @param {() => Scene | Promise<Scene>} reading */
export async function open(reading) {
  const next = await attempt(reading);
  if (next) edit(next);
}

/** @param {unknown} json */
export const openStored = (json) => open(() => received(json));

/** @param {shelf.Entry} entry */
export const openRecent = (entry) => open(() => shelved(entry));

/** @param {string} packed */
export const openPacked = (packed) => open(async () => received(await unpack(packed)));

export function openAddress() {
  const packed = takeLink();
  if (packed !== null) openPacked(packed);
}

/** The scene for a link, a file or a lesson. Its view is all that the screen shows, since other windows have other shapes. */
export const sceneOnShow = () => ({ ...scene, view: viewOnShow() });

export function saveFile() {
  const content = new Blob([JSON.stringify(toStored(sceneOnShow()))], { type: "application/json" });
  download(scene.source.title, ".scene.json", content);
}
