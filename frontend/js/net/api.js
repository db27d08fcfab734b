/** Talking to the server. A call rides out a server that is busy, warming up, silent or gone. */

import { session, setSession } from "../state/store.js";

/** Milliseconds until a call that is still unanswered asks after the server's health. */
const PATIENCE = 4000;
/** That question may queue behind slow fits in the browser, so it gets as long as a fit may take. */
const SILENCE = 10_000;
/** How often a call may fail on a server that says it is well. */
const MOST_FAILURES = 4;

export class Refusal extends Error {
  /** @param {string} field @param {string} cause */
  constructor(field, cause) {
    super(cause);
    this.field = field;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let lastHeard = 0;
/** @type {Promise<typeof session.connection> | null} */
let asking = null;

/** How the server is. All callers share one question. */
function health() {
  asking ??= (async () => {
    const asked = performance.now();
    const signal = AbortSignal.timeout(SILENCE);
    const said = await fetch("api/health", { signal, priority: "high" })
      .then((reply) => reply.json())
      .catch(() => null);
    const ready = said?.ready ?? (signal.aborted && lastHeard > asked ? true : null);
    setSession({ connection: ready ? "ready" : ready === false ? "warming" : "lost" });
    asking = null;
    return session.connection;
  })();
  return asking;
}

/** @type {Promise<void> | null} */
let waiting = null;

/** Resolves once the server is there and has compiled its kernels. All callers share one watch. */
export function serverReady() {
  waiting ??= (async () => {
    while ((await health()) !== "ready") await pause(500);
    waiting = null;
  })();
  return waiting;
}

/** @typedef {(reply: Response) => Promise<unknown>} Reader It throws, or gives undefined, if the reply broke off. */

/** @type {Reader} */
const readJson = (reply) => reply.json();

/**
 * One try. It has no reply if the server is gone or has fallen silent.
 * @param {string} path
 * @param {RequestInit} request
 * @param {Reader} read
 * @param {AbortSignal} [signal]
 * @returns {Promise<{reply: Response | null, content: any}>}
 */
async function attempt(path, request, read, signal) {
  const given = new AbortController();
  const giveUp = () => given.abort();
  signal?.addEventListener("abort", giveUp);
  const timer = setInterval(async () => (await health()) === "lost" && giveUp(), PATIENCE);
  const reply = await fetch(`api/${path}`, { ...request, signal: given.signal }).catch(() => null);
  const content = reply ? await (reply.ok ? read : readJson)(reply).catch(() => undefined) : undefined;
  clearInterval(timer);
  signal?.removeEventListener("abort", giveUp);
  if (content !== undefined) lastHeard = performance.now();
  return { reply, content };
}

/**
 * GET `api/<path>`, or POST it `body`: a file, or a value to write as JSON.
 * It throws a Refusal if the server will not or cannot do it, and an AbortError if `signal` says so.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @param {Reader} [read]
 * @returns {Promise<any>}
 */
export async function call(path, body, signal, read = readJson) {
  const request = body === undefined ? {} : post(body);
  for (let failures = 0; ; ) {
    signal?.throwIfAborted();
    const { reply, content } = await attempt(path, request, read, signal);
    signal?.throwIfAborted();
    if (reply?.ok && content !== undefined) return content;
    if (reply?.status === 503 && content) {
      // Spread out, so that a whole class does not come back in the same instant.
      await pause(1000 * Number(reply.headers.get("Retry-After") ?? 1) * (0.5 + Math.random()));
    } else if (reply && !reply.ok && reply.status < 502) throw refusalIn(reply, content);
    else if (session.connection !== "ready" || (await health()) !== "ready") await serverReady();
    else if (++failures === MOST_FAILURES) throw refusalIn(reply, content);
    else await pause(250 * failures);
  }
}

/** @param {Response | null} reply @param {any} content */
function refusalIn(reply, content) {
  if (content?.cause) return new Refusal(content.field, content.cause);
  if (reply?.status === 413) return new Refusal("request", "This is too large to send.");
  return new Refusal("server", reply && !reply.ok ? `The server failed (${reply.status}).` : "The server broke off.");
}

/** @param {unknown} body @returns {RequestInit} */
function post(body) {
  if (body instanceof Blob) return { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } };
  return { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}
