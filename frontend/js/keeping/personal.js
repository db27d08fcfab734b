/** A lab that a person started with something of their own: a file of models, a file to open, or data from Python. */

import { openFile } from "../importing/files.js";
import { isPrivate } from "../lib/address.js";
import { leaveWheelToHost } from "../lib/guest.js";
import { toast } from "../lib/toast.js";
import { call, Refusal } from "../net/api.js";
import { catalog } from "../state/catalog.js";
import { modelsHere, replaceModels } from "../state/own-models.js";
import { firstPanels, MOST_PANELS } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, show, watch } from "../state/store.js";
import { switchWall } from "../views/showcase.js";
import { adopt, isSuspended } from "./autosave.js";
import { fromStored, toStored } from "./format.js";
import { open } from "./opening.js";
import { parsed, tab } from "./storage.js";

/** @import {Lab} from "../state/catalog.js" */
/** @import {Scene} from "../state/types.js" */

const OPENED_KEY = "boundarylab:opened";
const HUNG_KEY = "boundarylab:hung";
/** Milliseconds between two questions about what has changed. */
const PERIOD = 500;

/** The latest of Python's scene that this tab has read or written. */
let edition = -1;
/** The work in it. @type {unknown[]} */
let shared = [];
let isSending = false;

/** What Python can read, or would be sorry to lose. A tab that only looks around writes over no other. @param {Scene} of */
const workIn = (of) => [of.points, of.classes, of.axes, of.panels, of.wall, of.table];
const hasNews = () => !isSuspended() && workIn(scene).some((part, i) => part !== shared[i]);

/** The scene as Python's lab holds it. The walls that Python gave no models start with the usual ones. */
export async function sceneFromPython() {
  const held = await call("lab/scene");
  const opened = fromStored(held.scene);
  if (held.edition === 0) {
    const usual = firstPanels().filter(
      ({ model, wall }) =>
        !opened.panels.some((panel) => panel.wall === wall) && !modelsHere().some(({ id, own }) => own && id === model),
    );
    opened.panels = [...opened.panels, ...usual].map((panel, i) => ({ ...panel, id: i + 1 }));
  }
  edition = held.edition;
  shared = workIn(opened);
  return opened;
}

async function sendToPython() {
  if (isSending) return;
  isSending = true;
  while (hasNews() && !session.gesturing) {
    shared = workIn(scene);
    try {
      ({ edition } = await call("lab/scene", toStored(scene)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(`Python has not been given this change. ${error.message}`);
    }
  }
  isSending = false;
}

/**
 * Hang each of the file's models first on its wall, once: one that is removed stays away from this tab.
 * @param {boolean} [anew] in a scene that the command gave, which has had none of them and keeps its wall
 */
function hangNewModels(anew = false) {
  const hung = anew ? [] : (parsed(tab.read(HUNG_KEY)) ?? []);
  const own = modelsHere()
    .filter((model) => model.own)
    .map(({ id }) => id);
  const fresh = firstPanels().filter(
    ({ model }) => own.includes(model) && !hung.includes(model) && !scene.panels.some((panel) => panel.model === model),
  );
  tab.write(HUNG_KEY, JSON.stringify([...new Set([...hung, ...own])]));
  if (fresh.length === 0) return;
  if (!fresh.some(({ wall }) => wall === scene.wall) && hung.length === 0 && !anew) switchWall(fresh[0].wall);
  const next = Math.max(0, ...scene.panels.map(({ id }) => id)) + 1;
  const added = fresh
    .filter(({ wall }, i) => {
      const before = [...scene.panels, ...fresh.slice(0, i)].filter((panel) => panel.wall === wall);
      return before.length < MOST_PANELS;
    })
    .map((panel, i) => ({ ...panel, id: next + i }));
  if (added.length < fresh.length) toast("The wall is full. The rest of your models are under Add a model.");
  show({ panels: [...added, ...scene.panels] });
  if (!scene.look) show({ chosen: wallPanels(scene)[0]?.id ?? null, step: null });
}

/** A panel of the file's says what is wrong with it, so only without one is a message needed. */
function showFileOfModels() {
  if (!isSuspended()) hangNewModels();
  const own = catalog.models.filter((model) => model.own).map(({ id }) => id);
  const trouble = catalog.lab?.trouble;
  if (trouble && !wallPanels(scene).some(({ model }) => own.includes(model))) toast(trouble.replaceAll("\n", " · "));
}

/** A scene file brings its own panels, in place of those that were hung at the start. */
function hangAnewOnceOpened() {
  const { source } = scene;
  const waiting = new AbortController();
  const hang = () => {
    if (scene.source === source) return;
    waiting.abort();
    if (!isSuspended()) hangNewModels(true);
  };
  watch(() => [scene.source], hang, waiting.signal);
}

/** @param {NonNullable<Lab["file"]>} file */
async function openGivenFile({ name, id }) {
  if (tab.read(OPENED_KEY) === id) return;
  tab.write(OPENED_KEY, id);
  if (catalog.lab?.revision) hangAnewOnceOpened();
  try {
    await openFile(new File([await call("lab/file", undefined, undefined, (reply) => reply.blob())], name));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  }
}

/** @param {Lab} now */
async function catchUp(now) {
  if (now.revision !== (catalog.lab?.revision ?? "")) {
    const { models, lab } = await call("catalog");
    replaceModels(models);
    catalog.lab = lab;
    show({ panels: [...scene.panels] }); // Whatever shows a panel then looks at it again.
    showFileOfModels();
  }
  const isAtRest = () => !isSending && !session.gesturing && !isSuspended();
  if ((now.edition ?? -1) > edition && isAtRest()) {
    const before = scene;
    const theirs = await sceneFromPython();
    if (before.points === scene.points && isAtRest()) await open(() => adopt(theirs));
  }
}

/** Asking again and again holds none of the browser's few connections, and passes through any proxy. */
async function follow() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PERIOD));
    if (document.hidden) continue;
    try {
      await catchUp(await call("lab"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

export function startPersonalLab() {
  const { lab } = catalog;
  if (!lab) return;
  if (isPrivate && window !== top) leaveWheelToHost();
  if (isPrivate) watch(() => [...workIn(scene), session.gesturing, isSuspended()], sendToPython);
  else if (lab.revision) showFileOfModels();
  if (lab.file) openGivenFile(lab.file);
  if (lab.revision) follow();
}
