// Requests to our server.

import { say } from "./words.js";

const PATIENCE_MS = 8000;

export class Problem extends Error {
  /**
   * @param {number} status 0 if there was no reply.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
    this.mayPass = status === 0 || status === 429 || status >= 500;
  }
}

/**
 * Resolves to the reply's JSON, or rejects with a Problem.
 * @param {string} path
 * @param {object} body
 */
export async function ask(path, body, method = "POST") {
  let status = 0;
  let reply;
  try {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      keepalive: true, // The last move of a game must outlive its page.
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!response.ok) status = response.status;
    reply = await response.json();
  } catch {
    throw new Problem(status, say("unreachable"));
  }
  if (status) throw new Problem(status, reply.error);
  return reply;
}

/**
 * Waits a little longer after each failure, but not past the browser coming back online.
 * @param {number} failures
 */
export function pauseAfter(failures) {
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve(undefined);
    };
    addEventListener("online", wake);
    setTimeout(wake, Math.min(200 * 2 ** failures, 2000));
  });
}
