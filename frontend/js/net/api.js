/** Talking to the server. A call rides out a server that is busy, warming up or gone. */

import { session, setSession } from "../state/store.js";

export class Refusal extends Error {
  /** @param {string} field @param {string} cause */
  constructor(field, cause) {
    super(cause);
    this.field = field;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {Promise<void> | null} */
let waiting = null;

/** Resolves once the server is there and has compiled its kernels. All callers share one watch. */
export function serverReady() {
  waiting ??= (async () => {
    for (;;) {
      const health = await fetch("api/health")
        .then((reply) => reply.json())
        .catch(() => null);
      setSession({ connection: health?.ready ? "ready" : health?.ready === false ? "warming" : "lost" });
      if (health?.ready) break;
      await pause(500);
    }
    waiting = null;
  })();
  return waiting;
}

/**
 * GET `api/<path>`, or POST it `body`: a file, or a value to write as JSON.
 * It throws a Refusal if the server will not do it, and an AbortError if `signal` says so.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(path, body, signal) {
  const request = body === undefined ? {} : post(body);
  for (let attempt = 0; ; attempt++) {
    const reply = await fetch(`api/${path}`, { ...request, signal }).catch(() => null);
    const content = await reply?.json().catch(() => undefined);
    signal?.throwIfAborted();
    if (reply?.ok && content !== undefined) return content;
    if (reply?.status === 503 && content) {
      // Spread out, so that a whole class does not come back in the same instant.
      await pause(1000 * Number(reply.headers.get("Retry-After") ?? 1) * (0.5 + Math.random()));
    } else if (!reply || reply.ok || reply.status >= 502) {
      if (attempt > 0 && session.connection === "ready") await pause(500);
      await serverReady();
    } else {
      const unsaid = reply.status === 413 ? "This is too large to send." : `The server failed (${reply.status}).`;
      throw new Refusal(content?.field ?? "request", content?.cause ?? unsaid);
    }
  }
}

/** @param {unknown} body @returns {RequestInit} */
function post(body) {
  if (body instanceof Blob) return { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } };
  return { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}
