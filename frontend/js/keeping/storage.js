/**
 * The browser's storage, for everything that the page keeps: scenes, drafts, lessons and progress.
 * It is localStorage because only a synchronous write is sure to finish while a tab closes.
 *
 * A write never fails. What localStorage refuses is held by the tab, where it reads like the rest, and is stored
 * once there is room. Until then, the browser asks before it closes a tab that holds someone's work.
 */

import { isPrivate } from "../lib/address.js";
import { notify } from "../state/store.js";

/**
 * @typedef {object} Held
 * @property {string} text
 * @property {boolean} isWork false if it can be had again
 * @property {string} replaces the fingerprint of what was stored under its key
 */

const HELD = "boundarylab:unsaved:";

/** Stands in for the browser's storage where data must not linger. As there, each key is a property. */
class Memory {
  /** @param {string} key @returns {string | null} */
  getItem(key) {
    return /** @type {string | undefined} */ (Reflect.get(this, key)) ?? null;
  }

  /** @param {string} key @param {string} text */
  setItem(key, text) {
    Reflect.set(this, key, text);
  }

  /** @param {string} key */
  removeItem(key) {
    Reflect.deleteProperty(this, key);
  }
}

const memories = isPrivate ? [new Memory(), new Memory()] : [];
const lasting = () => memories[0] ?? localStorage;
const ofTab = () => memories[1] ?? sessionStorage;

/** A browser that blocks storage throws at every use of it. @template T @param {() => T} use */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** What this tab alone remembers over a reload. */
export const tab = {
  /** @param {string} key */
  read: (key) => unlessRefused(() => ofTab().getItem(key)),
  /** @param {string} key @param {string | null} text */
  write: (key, text) => unlessRefused(() => (text === null ? ofTab().removeItem(key) : ofTab().setItem(key, text))),
};

/** The value in JSON text, or null if there is none. @param {string | null} text @returns {any} */
export const parsed = (text) => unlessRefused(() => JSON.parse(text ?? "null"));

/** Later ids sort after earlier ones. `randomUUID` is missing on plain http. */
export const newId = () => `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;

/** Tells texts apart: two 32-bit hashes in the manner of FNV. @param {string} text */
export function fingerprint(text) {
  let first = 0x811c9dc5;
  let second = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) {
    first = Math.imul(first ^ text.charCodeAt(i), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ text.charCodeAt(i), 0x5bd1e995);
  }
  return `${text.length} ${first} ${second}`;
}

/** sessionStorage has a quota of its own, so what is held there outlasts a reload. @type {Map<string, Held>} */
const held = new Map(
  (unlessRefused(() => Object.keys(ofTab())) ?? [])
    .filter((key) => key.startsWith(HELD))
    .map((key) => [key.slice(HELD.length), parsed(tab.read(key))]),
);

/** @type {"full" | "blocked"} */
let refusal = "full";
let makeRoom = () => {};
let askedToPersist = false;

/** Why something is not stored, or null if everything is. */
export const trouble = () => (held.size > 0 ? refusal : null);

/** @param {string} key */
export const isHeld = (key) => held.has(key);

/** Have `tidy` remove what can be spared before a write counts as refused. @param {() => void} tidy */
export function whenFull(tidy) {
  makeRoom = tidy;
}

/** @param {string} key */
const stored = (key) => unlessRefused(() => lasting().getItem(key));

/** @param {string} key */
export const read = (key) => held.get(key)?.text ?? stored(key);

/** The keys that start with `prefix`, in order. @param {string} prefix */
export function keys(prefix) {
  const all = new Set([...(unlessRefused(() => Object.keys(lasting())) ?? []), ...held.keys()]);
  return [...all].filter((key) => key.startsWith(prefix)).sort();
}

/** Returns whether localStorage took it. @param {string} key @param {string} text */
function store(key, text) {
  try {
    lasting().setItem(key, text);
    return true;
  } catch (error) {
    refusal = /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
    return false;
  }
}

/** @param {string} key */
function release(key) {
  held.delete(key);
  tab.write(HELD + key, null);
}

function storeHeld() {
  if (trouble() === "full") makeRoom();
  for (const [key, { text, replaces }] of held) {
    // If another tab has written there meanwhile, both are kept.
    const now = stored(key);
    const isFree = now === null || now === text || fingerprint(now) === replaces;
    if (store(isFree ? key : `${key}-${newId()}`, text)) release(key);
  }
  notify();
}

/** @param {string} key @param {string} text @param {boolean} isWork false if it can be had again */
export function write(key, text, isWork) {
  if (held.has(key) || !store(key, text)) {
    const replaces = held.get(key)?.replaces ?? fingerprint(stored(key) ?? "");
    held.set(key, { text, isWork, replaces });
    tab.write(HELD + key, JSON.stringify(held.get(key)));
  }
  storeHeld();
  // Firefox puts the question to the person, so it waits until there is work to keep. Plain http cannot ask.
  if (isWork && !askedToPersist && !isPrivate) navigator.storage?.persist().catch(() => {});
  askedToPersist ||= isWork;
}

/** @param {string} key */
export function remove(key) {
  release(key);
  unlessRefused(() => lasting().removeItem(key));
  queueMicrotask(storeHeld);
}

/** Call `react` with each key that another tab writes or removes. @param {(key: string) => unknown} react @param {AbortSignal} [signal] */
export function whenOtherTabChanges(react, signal) {
  addEventListener("storage", ({ key }) => key !== null && react(key), { signal });
}

/** Call `save` when the page may be about to end. A phone may end a hidden tab without another word. @param {() => unknown} save @param {AbortSignal} [signal] */
export function beforeLeaving(save, signal) {
  // Captured, so that what these fail to store is known when the browser wants to know whether to ask.
  for (const type of ["visibilitychange", "beforeunload", "pagehide"]) {
    addEventListener(type, save, { capture: true, signal });
  }
}

/** The place of one piece of work. It never writes over what another tab has put there, but takes a new key. */
export class Slot {
  /** @param {string} prefix of a new key @param {string} [key] of the work to go on with */
  constructor(prefix, key = prefix + newId()) {
    this.prefix = prefix;
    this.key = key;
    /** What this tab last read or wrote there. */
    this.text = read(key);
  }

  /** Whether the storage still has what this tab last read or wrote. */
  get intact() {
    return read(this.key) === this.text;
  }

  /** @param {string} text @param {boolean} isWork */
  save(text, isWork) {
    if (!this.intact) this.key = this.prefix + newId();
    this.text = text;
    write(this.key, text, isWork);
  }
}

addEventListener("storage", storeHeld);
addEventListener("beforeunload", (event) => {
  if ([...held.values()].some(({ isWork }) => isWork)) event.preventDefault();
});
