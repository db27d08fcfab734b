/** Where lessons come from: those that ship with the page, and those handed out as a file or link. */

import { Unreadable } from "../keeping/shapes.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../net/api.js";
import { readLesson } from "./format.js";
import { openHomework } from "./homework/index.js";
import { loadMarking } from "./marking/load.js";
import { handedIds, handedLesson, keepHanded, progressOf } from "./memory.js";
import { begin } from "./run.js";

/** @typedef {{id: string, topic: string, title: string, summary: string, steps: number, handed?: boolean, homework?: boolean}} Listing */

/** @param {string} name @returns {Promise<any>} */
async function shipped(name) {
  const reply = await fetch(`lessons/${name}.json`).catch(() => null);
  const json = reply?.ok && (await reply.json().catch(() => null));
  if (!json) throw new Unreadable("The lessons could not be loaded. Try again when the server is back.");
  return json;
}

/** @type {Listing[] | null} */
let index = null;

/** @param {string} id @returns {Listing[]} */
function handedListing(id) {
  const { title, summary, steps, homework } = handedLesson(id) ?? {};
  if (typeof title !== "string" || !Array.isArray(steps)) return [];
  const about = { title, summary: `${summary ?? ""}`, steps: steps.length };
  return [{ id, topic: "Handed to you", ...about, handed: true, homework: Boolean(homework) }];
}

/** @returns {Promise<Listing[]>} */
export async function listings() {
  index ??= /** @type {Listing[]} */ (await shipped("index"));
  return [...index, ...handedIds().flatMap(handedListing)];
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

/** Where the student left a lesson, or its start if they finished it. @param {string} id */
const stepToResume = (id) => (progressOf(id).done ? 0 : progressOf(id).step);

/** @param {string} id @param {number} [reloadedAt] a step */
export async function openListed(id, reloadedAt) {
  const all = await listings();
  const at = all.findIndex((listing) => listing.id === id);
  if (at < 0) return;
  const lesson = readLesson(all[at].handed ? handedLesson(id) : await shipped(id));
  if (lesson.homework) return openHomework(lesson, id, reloadedAt);
  const next = all[at + 1];
  const onward = { label: "Next lesson", run: () => telling(() => openListed(next.id)) };
  await begin({ lesson, id, onward: next && !next.handed ? onward : undefined }, reloadedAt ?? stepToResume(id));
}

/** Open a lesson from a file or link, and add it to the list. A lecturer's own copy of a homework opens the marking view. @param {unknown} json */
export async function openHanded(json) {
  const lesson = readLesson(json);
  if (lesson.homework?.handout === false) return (await loadMarking())?.markAgainst(lesson, "your file");
  const id = keepHanded(json);
  if (lesson.homework) return openHomework(lesson, id);
  await begin({ lesson, id }, stepToResume(id));
}
