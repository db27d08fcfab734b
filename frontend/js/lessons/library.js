/** Where lessons come from: those that ship with the page, and one handed in as a file or link. */

import { Unreadable } from "../keeping/shapes.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../net/api.js";
import { readLesson } from "./format.js";
import { handedIn, noteProgress, progressOf } from "./memory.js";
import { begin } from "./run.js";

/** @typedef {{id: string, topic: string, title: string, summary: string, steps: number}} Listing */

export const HANDED_IN = "handed-in";

/** @param {string} name @returns {Promise<any>} */
async function shipped(name) {
  const reply = await fetch(`lessons/${name}.json`).catch(() => null);
  const json = reply?.ok && (await reply.json().catch(() => null));
  if (!json) throw new Unreadable("The lessons could not be loaded. Try again when the server is back.");
  return json;
}

/** @type {Listing[] | null} */
let index = null;

/** @returns {Promise<Listing[]>} */
export async function listings() {
  index ??= /** @type {Listing[]} */ (await shipped("index"));
  const { title, summary = "", steps } = handedIn.read() ?? {};
  if (typeof title !== "string" || !Array.isArray(steps)) return index;
  return [...index, { id: HANDED_IN, topic: "Handed to you", title, summary: `${summary ?? ""}`, steps: steps.length }];
}

/** Do something that may meet an unreadable lesson, and say so if it does. @param {() => unknown} attempt @param {(message: string) => void} [say] */
export async function telling(attempt, say = toast) {
  try {
    await attempt();
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof Refusal)) throw error;
    say(error.message);
  }
}

/** Open a listed lesson where the student left it, or at its start if they finished it. @param {string} id @param {number} [step] */
export async function openListed(id, step = progressOf(id).done ? 0 : progressOf(id).step) {
  const all = await listings();
  const at = all.findIndex((listing) => listing.id === id);
  if (at < 0) return;
  const lesson = readLesson(id === HANDED_IN ? handedIn.read() : await shipped(id));
  const next = all[at + 1]?.id;
  const onward = { label: "Next lesson", run: () => telling(() => openListed(next)) };
  await begin({ lesson, id, onward: next && next !== HANDED_IN ? onward : undefined }, step);
}

/** Open a lesson from a file or link. Returns whether it will be there after a reload. @param {unknown} json */
export async function openHandedIn(json) {
  const lesson = readLesson(json);
  const same = JSON.stringify(json) === JSON.stringify(handedIn.read());
  const { step, done } = same ? progressOf(HANDED_IN) : { step: 0, done: false };
  const kept = handedIn.write(json);
  noteProgress(HANDED_IN, { done });
  await begin({ lesson, id: HANDED_IN }, done ? 0 : step);
  return kept;
}
