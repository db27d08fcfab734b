/** Opening scenes from links, files and the shelf. One that cannot be read changes nothing. */

import { download } from "../lib/download.js";
import { toast } from "../lib/toast.js";
import { edit, scene } from "../state/store.js";
import { adopt, lastEntry, saveNow } from "./autosave.js";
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
const received = (json) => adopt(fromStored(json), false);

/** @param {shelf.Entry} entry @param {boolean} mine whether to go on saving in its place */
function shelved(entry, mine) {
  let json;
  try {
    json = JSON.parse(shelf.read(entry.id) ?? "");
  } catch {
    throw new Unreadable("The saved scene is damaged, or another tab has removed it.");
  }
  return adopt(fromStored(json), entry.drawn, mine ? entry.id : undefined);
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
  const { entry, mine } = lastEntry();
  return linked || (entry && (await attempt(() => shelved(entry, mine)))) || fresh();
}

/** Put a whole scene on the page, as one undo step. @param {() => Scene | Promise<Scene>} reading */
export async function open(reading) {
  const next = await attempt(reading);
  if (!next) return;
  saveNow();
  edit(next);
}

/** @param {unknown} json */
export const openStored = (json) => open(() => received(json));

/** @param {shelf.Entry} entry */
export const openRecent = (entry) => open(() => shelved(entry, false));

/** @param {string} packed */
export const openPacked = (packed) => open(async () => received(await unpack(packed)));

export function openAddress() {
  const packed = takeLink();
  if (packed !== null) openPacked(packed);
}

export function saveFile() {
  const content = new Blob([JSON.stringify(toStored(scene))], { type: "application/json" });
  download(scene.source.title, ".scene.json", content);
}
