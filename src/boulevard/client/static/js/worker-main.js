// What a worker runs: the jobs that worker.js sends. A message with no job cancels one.

import { call, loadPart } from "./engine.js";
import { Refusal } from "./refusal.js";
import { answer, findLoss, warmUp } from "./solver/answering.js";
import { pause } from "./solver/programs.js";

/** @type {Record<string, (signal: AbortSignal, ...values: any[]) => unknown>} */
const JOBS = { call: (_, name, ...values) => call(name, ...values), answer, findLoss, warmUp };

/** @type {Map<number, AbortController>} */
const underWay = new Map();

const ready = loadPart("records");
ready.catch((error) => postMessage({ error: String(error), isFatal: true }));

addEventListener("message", async ({ data: { id, job, values } }) => {
  if (!job) return underWay.get(id)?.abort();
  const cancelling = new AbortController();
  underWay.set(id, cancelling);
  try {
    await ready;
    await pause(); // A job that waited its turn may have been cancelled since.
    cancelling.signal.throwIfAborted();
    postMessage({ id, value: await JOBS[job](cancelling.signal, ...values) });
  } catch (error) {
    const isFatal = error instanceof WebAssembly.RuntimeError; // Its memory cannot be trusted.
    postMessage({
      id,
      error: String(error),
      isFatal,
      fact: error instanceof Refusal && error.fact,
    });
  }
  underWay.delete(id);
});
