/** The fits that panels ask for in the same moment go as one request, which holds the points once. */

import { onAbort } from "../lib/dom.js";
import { modelOf } from "../state/catalog.js";
import { scene, session, setSession, watch } from "../state/store.js";
import { call, Refusal } from "./api.js";
import { dataOf, fitFields } from "./requests.js";

/** @import {Panel, Reply, Scene} from "../state/types.js" */
/** @import {Wanted} from "./requests.js" */

/**
 * @typedef {object} Answer
 * @property {Reply | null} reply
 * @property {Refusal | null} refusal
 * @property {Promise<void>} others resolves when the panel may ask again
 *
 * @typedef {object} Asking
 * @property {Scene} scene
 * @property {Panel} panel
 * @property {Wanted} wanted
 * @property {AbortSignal} signal
 * @property {(answer: Answer) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** Milliseconds. A panel is slow once it is this far behind the latest answer, or as far as the first one took. */
const SLOW = 60;
/** A wall that takes longer than two frames lags behind the hand. */
const LAG = 33;
/** With more points than this, a stroke pauses between refits, so that the brush has the processor to itself. */
const MANY_POINTS = 8000;
const BREATHER = 800;

/** @type {Asking[]} */
let queue = [];

/**
 * Fit a panel of the wall. It throws an AbortError if `signal` says so.
 * @param {Scene} scene
 * @param {Panel} panel
 * @param {Wanted} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function fitOnWall(scene, panel, wanted, signal) {
  if (queue.length === 0) queueMicrotask(sendQueue);
  return new Promise((resolve, reject) => queue.push({ scene, panel, wanted, signal, resolve, reject }));
}

/** @param {Scene} a @param {Scene} b */
const sameData = (a, b) => a.points === b.points && a.classes === b.classes && a.axes === b.axes;

/** A person's code may never return, and a notebook's proxy may hold a reply back until it is whole. @param {Asking} asking */
const apartAs = ({ panel }) => modelOf(panel).revision && panel.model;

function sendQueue() {
  // The server starts them in order, and the chosen panel is the one under the hand.
  const chosen = (/** @type {Asking} */ { panel }) => Number(panel.id === scene.chosen);
  let unsent = queue.toSorted((a, b) => chosen(b) - chosen(a));
  queue = [];
  while (unsent.length > 0) {
    const [first] = unsent;
    const together = unsent.filter(
      (asking) => sameData(asking.scene, first.scene) && apartAs(asking) === apartAs(first),
    );
    unsent = unsent.filter((asking) => !together.includes(asking));
    send(together);
  }
}

/** @param {Asking[]} askings */
async function send(askings) {
  const unanswered = new Set(askings);
  const request = new AbortController();
  const pace = new Pace();

  for (const asking of askings) {
    const withdraw = () => {
      asking.reject(asking.signal.reason);
      if (unanswered.delete(asking) && unanswered.size === 0) request.abort();
    };
    if (asking.signal.aborted) withdraw();
    else asking.signal.addEventListener("abort", withdraw);
  }

  /** @param {Response} response */
  const read = async (response) => {
    const { points } = askings[0].scene;
    const pause = 1000 * Number(response.headers.get("X-Pause"));
    for await (const { panel, reply = null, refusal } of jsonLines(response)) {
      const refused = refusal ? new Refusal(refusal.field, refusal.cause) : null;
      askings[panel].resolve({ reply, refusal: refused, others: pace.next });
      unanswered.delete(askings[panel]);
      const breather = points.length > MANY_POINTS && points !== scene.points ? BREATHER : 0;
      pace.answered(unanswered.size, Math.max(pause, breather));
    }
    return unanswered.size === 0 || undefined;
  };

  const panels = askings.map(({ scene, panel, wanted }) => ({
    model: panel.model,
    ...fitFields(scene, panel, wanted),
  }));
  try {
    await call("wall", { ...dataOf(askings[0].scene), panels }, request.signal, read);
  } catch (error) {
    for (const { resolve, reject } of unanswered) {
      if (error instanceof Refusal) resolve({ reply: null, refusal: error, others: Promise.resolve() });
      else reject(error);
    }
  }
}

/** When the panels that have had their answers may ask again, so that they go on asking together. */
class Pace {
  #sent = performance.now();
  #patience = 0;
  #timer = 0;
  #go = () => {};
  /** @type {Promise<void>} */
  next = new Promise((go) => {
    this.#go = go;
  });

  /**
   * @param {number} nLeft how many panels are still unanswered
   * @param {number} pause milliseconds to wait for newer points, for as long as the hand is down
   */
  answered(nLeft, pause) {
    const taken = performance.now() - this.#sent;
    if (taken > LAG && session.gesturing && !session.lagging) setSession({ lagging: true });
    this.#patience ||= Math.max(SLOW, taken);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#goAfter(pause), nLeft > 0 ? this.#patience : 0);
  }

  /** @param {number} pause */
  #goAfter(pause) {
    if (pause === 0) return this.#go();
    const over = AbortSignal.timeout(Math.ceil(pause));
    onAbort(over, this.#go);
    watch(
      () => [session.gesturing],
      () => session.gesturing || this.#go(),
      over,
    );
  }
}

/** Each line of a response, as it arrives. @param {Response} response @returns {AsyncGenerator<any>} */
async function* jsonLines(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
