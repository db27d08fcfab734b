/** The parts of the page that are fetched when they are first wanted. */

import { h, part } from "../lib/dom.js";
import { runPlotly } from "../lib/plotly.js";
import { toast } from "../lib/toast.js";
import { session } from "../state/store.js";
import { serverReady } from "./api.js";

/** How often files may fail to come from a server that says it is well. */
const MOST_FAILURES = 4;
/** Milliseconds until files that have not come are a reason to ask after the server's health. */
const PATIENCE = 4000;
const WAITING = "This part of the page has to come from the server. It will open when the server is back.";
const UPDATED = "Boundary Lab has been updated since this tab was opened. Reload the page to go on.";
const FAILED = "The server failed to send this part of the page. Try again in a moment.";

/** The files of each part, which the server finds by looking for calls of `onDemand`. @type {Record<string, string[]>} */
const FILES = JSON.parse(part("parts").textContent ?? "");

/** The parts that are on their way. @type {Map<string, Promise<any>>} */
export const coming = new Map();
/** @type {Map<string, any>} */
const loaded = new Map();

/** Fetch a file into the browser's cache. @param {string} address @returns {Promise<number>} the status, or 0 */
async function statusOf(address) {
  try {
    const reply = await fetch(address);
    await reply.arrayBuffer();
    return reply.status;
  } catch {
    return 0;
  }
}

/** Whether these files are now in the browser's cache; if not, the person has been told why. @param {string[]} addresses */
async function fetched(addresses) {
  for (let failures = 0; failures < MOST_FAILURES; failures++) {
    const timer = setInterval(serverReady, PATIENCE);
    const statuses = await Promise.all(addresses.map(statusOf));
    clearInterval(timer);
    if (statuses.every((status) => status === 200)) return true;
    if (statuses.includes(404)) {
      toast(UPDATED, { label: "Reload", run: () => location.reload() });
      return false;
    }
    await serverBack();
  }
  toast(FAILED);
  return false;
}

async function serverBack() {
  const back = serverReady();
  await new Promise((resolve) => setTimeout(resolve, 300));
  const withdraw = session.connection === "ready" ? null : toast(WAITING);
  await back;
  withdraw?.();
}

/** A browser remembers an import that failed until the page is reloaded, so the files are fetched first. @param {string} name */
async function load(name) {
  try {
    if (await fetched(FILES[name])) loaded.set(name, await import(new URL(name, location.href).href));
    return loaded.get(name) ?? null;
  } finally {
    coming.delete(name);
  }
}

/**
 * A module, fetched with all that it imports when it is first wanted. It waits for a server that is away.
 * @param {string} name such as "js/lessons/start.js", written out in the call
 * @returns {() => Promise<any>} gives the module, or null once the person has been told why not
 */
export const onDemand = (name) => async () => {
  if (loaded.has(name)) return loaded.get(name);
  if (!coming.has(name)) coming.set(name, load(name));
  return coming.get(name);
};

/** What stands in for a part until it has come. */
export const loadingNote = () => h("p", { class: "help", role: "status", "aria-busy": true }, "Loading…");

export async function loadPlotly() {
  const address = import.meta.resolve("../../plotly.min.js");
  if (!(await runPlotly(address)) && (await fetched([address]))) await runPlotly(address);
}
