/**
 * Saves the scene as it changes.
 *
 * Each source of points has a slot of its own on the shelf. So clearing, loading other data or opening a link
 * leaves the drawing before it where it was, and so does any other tab.
 */

import { notify, scene, session, watch } from "../state/store.js";
import { originOf } from "../state/table.js";
import * as shelf from "./shelf.js";
import * as storage from "./storage.js";

/** @import {Scene, Source} from "../state/types.js" */

/**
 * Where a source's scene is saved, and what of it can be had again elsewhere.
 *
 * @typedef {object} Keeping
 * @property {storage.Slot} slot
 * @property {Scene | null} stock the scene as it came, unless its points were drawn or imported
 * @property {string | null} stockPanels the panels as they came, unless someone arranged them
 */

const TAB_KEY = "boundarylab:tab";
const REST = 400;

/** @type {WeakMap<Source, Keeping>} */
const keepings = new WeakMap();
/** The person's own scene, which a lesson may have put aside. @type {Scene} */
let own;
let changed = false;
let timer = 0;
let suspensions = 0;

/** @param {Scene} of */
const panelsOf = (of) => JSON.stringify(of.panels);

/** Give an opened scene its slot. @param {Scene} opened @param {Partial<shelf.Work>} [work] @param {string} [key] to go on saving under */
export function adopt(opened, { drawn, arranged } = {}, key = undefined) {
  keepings.set(opened.source, {
    slot: new storage.Slot(shelf.PREFIX, key),
    stock: drawn ? null : opened,
    stockPanels: arranged ? null : panelsOf(opened),
  });
  return opened;
}

/** @param {Scene} of */
const keepingOf = (of) => /** @type {Keeping} */ (keepings.get(of.source));

/** The key that the person's scene is saved under. */
export const keyInUse = () => keepingOf(own).slot.key;

/** @param {Scene} of @returns {shelf.Work} */
function workIn(of) {
  const { stock, stockPanels } = keepingOf(of);
  const isStock = of.points === stock?.points && of.classes === stock.classes && of.table === stock.table;
  return { drawn: (of.points.length > 0 || of.table !== null) && !isStock, arranged: panelsOf(of) !== stockPanels };
}

/** What this tab showed before, or else the newest of any tab. */
export function lastEntry() {
  const all = shelf.entries();
  return all.find(({ key }) => key === shelf.PREFIX + storage.tab.read(TAB_KEY)) ?? all.at(0);
}

/** @param {string} text @param {shelf.Work} work */
function save(text, work) {
  const { slot } = keepingOf(own);
  const isNew = slot.text === null || !slot.intact;
  slot.save(text, shelf.isWork(work));
  storage.tab.write(TAB_KEY, slot.key.slice(shelf.PREFIX.length));
  if (isNew) shelf.tidy(slot.key);
}

/** Write what is waiting to be written, or what another tab has tidied away. */
export function saveNow() {
  clearTimeout(timer);
  if (!changed && keepingOf(own).slot.intact) return;
  changed = false;
  save(shelf.textOf(own, workIn(own)), workIn(own));
}

/** Whether a scene is the person's own with another size, noise or seed, which carries their work on. @param {Scene} next */
const isRemade = ({ source: { recipe }, classes }) =>
  recipe !== undefined && recipe.id === own.source.recipe?.id && classes === own.classes;

/** @param {Scene} next data from the Data menu, or a table @returns {Keeping} */
function newKeeping(next) {
  const { slot, stockPanels } = keepingOf(own);
  if (originOf(next.source) === originOf(own.source)) return { slot, stock: null, stockPanels };
  if (isRemade(next)) return { slot, stock: workIn(own).drawn ? null : next, stockPanels };
  const stock = next.source.recipe || next.source.credit ? next : null;
  return { slot: new storage.Slot(shelf.PREFIX), stock, stockPanels };
}

/** Other data takes the place of the person's scene. @param {Scene} next */
function putAway(next) {
  if (!keepings.has(next.source)) keepings.set(next.source, newKeeping(next));
  if (keepingOf(next).slot === keepingOf(own).slot) return;
  const { drawn, arranged } = workIn(own);
  const work = { drawn, arranged: arranged && panelsOf(own) !== panelsOf(next) };
  save(shelf.textOf(own, work), work);
}

/** Writing waits for the hand to rest, so that it costs a stroke nothing. */
function follow() {
  if (suspensions > 0) return;
  if (own.source !== scene.source) putAway(scene);
  changed ||= own !== scene;
  own = scene;
  clearTimeout(timer);
  if (!session.gesturing) timer = setTimeout(saveNow, REST);
}

/** Another tab has gone on from the same scene, so this tab's moves, as it is, to a key of its own. @param {string} key */
function makeWay(key) {
  const { slot } = keepingOf(own);
  if (key === slot.key && slot.text !== null && storage.read(key) !== null && !slot.intact)
    save(slot.text, workIn(own));
}

/** Save the scene as it is, and no other until the returned function is called. */
export function suspendSaving() {
  follow();
  saveNow();
  suspensions++;
  let resumed = false;
  return () => {
    if (!resumed) suspensions--;
    resumed = true;
    notify();
  };
}

export const isSuspended = () => suspensions > 0;

/** The first scene is saved as soon as the page starts. @param {Scene} first */
export function startFromOwn(first) {
  own = first;
  changed = true;
  return first;
}

export function startAutosave() {
  storage.whenFull(() => shelf.tidy(keyInUse(), 0));
  storage.whenOtherTabChanges(makeWay);
  storage.beforeLeaving(saveNow);
  watch(() => [scene, session.gesturing, suspensions], follow);
  saveNow();
}
