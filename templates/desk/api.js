// Sends a decision to the desk.

import { make } from "#widgets/dom.js";
import { ask } from "#widgets/messages.js";

const TIMEOUT = 60_000;
const STALE = 409;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {boolean} isStale The page shows something that has changed since.
   */
  constructor(message, isStale) {
    super(message);
    this.isStale = isStale;
  }
}

/**
 * Once this resolves, the decision is on the disk.
 * @param {string} path
 * @param {object | File} body
 * @returns {Promise<{action: number, seen: Record<string, number>, standing?: string, waits?: boolean, isOutdated?: boolean, comment?: import("#widgets/types.js").Piece[]}>}
 */
export async function post(path, body) {
  const content = body instanceof File ? body : JSON.stringify(body);
  // A stack from a scanner takes as long to send as it takes.
  const signal = body instanceof File ? null : AbortSignal.timeout(TIMEOUT);
  const options = { method: "POST", headers: { "X-Grader-Desk": "1" }, signal };
  let response, reply;
  try {
    response = await fetch(path, { ...options, body: content });
    reply = await response.json();
  } catch {
    throw new Refusal("The desk did not answer. If it was started again, open its new link.", false);
  }
  if (!response.ok) throw new Refusal(reply.error, response.status === STALE);
  return reply;
}

/**
 * Says why something was not kept. What was typed stays on the page, unless the marker chooses to load it again.
 * @param {unknown} error
 */
export async function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  const reloads = await ask(
    "That was not kept",
    [make("p", {}, error.message)],
    error.isStale ? "Load it again" : "",
    "Close",
  );
  if (reloads) reload();
}

let isLeaving = false;

export function reload() {
  isLeaving = true;
  location.reload();
}

/**
 * Has the browser ask before the page is left.
 * @param {() => boolean} hasUnkeptWork
 */
export function warnBeforeLeaving(hasUnkeptWork) {
  addEventListener("beforeunload", (event) => !isLeaving && hasUnkeptWork() && event.preventDefault());
}
