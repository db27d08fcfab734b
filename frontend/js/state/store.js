/** The one scene, its history, and who is told when anything changes. */

import { onAbort } from "../lib/dom.js";
import { currentTheme } from "../lib/theme.js";
import { blankScene, settled, whereItDiffers } from "./scene.js";

/** @import {Scene, Session} from "./types.js" */

const MOST_UNDOS = 200;

export let scene = blankScene();

/** @type {Session} */
export let session = {
  tool: "point",
  label: 0,
  testPen: false,
  gesturing: false,
  lagging: false,
  playing: false,
  speed: 1,
  presenting: false,
  adjusting: false,
  tabulating: false,
  connection: "ready",
  theme: currentTheme(),
  lit: null,
  hover: null,
};

/** @typedef {{before: Scene, after: Scene}} Change one undo step */

/** @type {{past: Change[], future: Change[]}} */
let history = { past: [], future: [] };
/** @type {Scene | null} */
let beforeGesture = null;
/** @type {Set<() => void>} */
const watchers = new Set();
let notifying = false;

/** Have every watcher look again, once, after the changes of this moment are all made. */
export function notify() {
  if (notifying) return;
  notifying = true;
  queueMicrotask(() => {
    notifying = false;
    for (const watcher of watchers) watcher();
  });
}

/**
 * Call `react` now, and whenever one of the values that `select` lists is another, until `signal` says to stop.
 * @param {() => unknown[]} select
 * @param {() => unknown} react
 * @param {AbortSignal} [signal]
 */
export function watch(select, react, signal) {
  /** @type {unknown[] | null} */
  let seen = null;
  const watcher = () => {
    const before = seen;
    const now = select();
    if (before?.length === now.length && now.every((value, i) => Object.is(value, before[i]))) return;
    seen = now;
    react();
  };
  watchers.add(watcher);
  onAbort(signal, () => watchers.delete(watcher));
  watcher();
}

/** @param {Partial<Session>} change */
export function setSession(change) {
  session = { ...session, ...change };
  notify();
}

/** Change what is looked at. Undo passes over this. @param {Partial<Scene>} change */
export function show(change) {
  scene = settled({ ...scene, ...change });
  if (session.label >= scene.classes.length) setSession({ label: 0 });
  notify();
}

/** Change the work. It is one undo step, or part of the gesture under way. @param {Partial<Scene>} change */
export function edit(change) {
  const before = scene;
  show(change);
  if (!beforeGesture) remember(before);
}

/** @param {Scene} before */
function remember(before) {
  history = { past: [...history.past, { before, after: scene }].slice(-MOST_UNDOS), future: [] };
}

export function beginGesture() {
  beforeGesture ??= scene;
  setSession({ gesturing: true });
}

export function endGesture() {
  const before = beforeGesture;
  if (before && (before.points !== scene.points || before.panels !== scene.panels)) remember(before);
  beforeGesture = null;
  setSession({ gesturing: false, lagging: false });
}

export function cancelGesture() {
  if (beforeGesture) show(beforeGesture);
  endGesture();
}

/** Bring back the work of another scene where it can be seen, and its view too if it had other data. @param {Scene} other */
function restore(other) {
  const { points, classes, axes, table, panels } = other;
  setSession({ playing: false });
  show(
    other.source === scene.source
      ? { points, classes, axes, table, panels, step: null, ...whereItDiffers(scene, other) }
      : other,
  );
}

/** One end of a change as it is seen now, unless another wall has brought its own set since. @param {Scene} end */
const asSeen = (end) => (end.source === scene.source ? scene : end);

export const canUndo = () => history.past.length > 0;
export const canRedo = () => history.future.length > 0;

export function undo() {
  const last = history.past.at(-1);
  if (!last || beforeGesture) return;
  history = { past: history.past.slice(0, -1), future: [...history.future, { ...last, after: asSeen(last.after) }] };
  restore(last.before);
}

export function redo() {
  const next = history.future.at(-1);
  if (!next || beforeGesture) return;
  history = { past: [...history.past, { ...next, before: asSeen(next.before) }], future: history.future.slice(0, -1) };
  restore(next.after);
}

/** Start afresh from a scene. Returns how to put back the scene and the history as they were. @param {Scene} next */
export function startFrom(next) {
  const before = { scene, history };
  history = { past: [], future: [] };
  show(next);
  return () => {
    history = before.history;
    show(before.scene);
  };
}
