// The engine: our Python, under MicroPython. A page has one, and so has its worker.

import { loadMicroPython } from "../vendor/micropython.mjs";
import { Refusal } from "./refusal.js";

export { Refusal };

const [MOST_TRIES, RETRY_MS] = [4, 500];

/** @type {(name: string, values: string) => string} */
let callPython;
/** @type {Awaited<ReturnType<typeof loadMicroPython>>} */
let python;

/** Resolves once `call` may be used. */
export const engineReady = startEngine();

async function startEngine() {
  const [loaded, files] = await Promise.all([
    persistently(loadMicroPython),
    persistently(() => fetchSource("engine")),
  ]);
  python = loaded;
  addFiles(files);
  // By default it collects after every 16 KB, which is before nearly every call.
  python.runPython("import gc; gc.threshold(512 * 1024)");
  callPython = python.pyimport("boulevard.engine.api").call;
}

/**
 * A flaky link may cut a download short, and there is no game without these.
 * @template T
 * @param {() => Promise<T>} download
 */
async function persistently(download) {
  for (let tries = 1; ; tries++) {
    try {
      return await download();
    } catch (error) {
      if (tries === MOST_TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, tries * RETRY_MS));
    }
  }
}

/**
 * Adds a part of client/parts.py to the engine, and resolves to its sentences. Throws a Refusal if
 * it cannot be fetched.
 * @param {string} name
 * @returns {Promise<Record<string, string | string[]>>}
 */
export async function loadPart(name) {
  const language = globalThis.document?.documentElement.lang; // A worker words nothing.
  const [files, words] = await Promise.all([
    fetchSource(`parts/${name}`),
    language ? fetchSource(`words/${language}/${name}`) : {},
  ]).catch(() => {
    throw new Refusal({ key: "table.not_loaded", values: {} });
  });
  await engineReady;
  addFiles(files);
  return words;
}

/** @param {Record<string, string>} files */
function addFiles(files) {
  for (const [path, text] of Object.entries(files)) {
    python.FS.mkdirTree(`/lib/${path}`.replace(/\/[^/]+$/, ""));
    python.FS.writeFile(`/lib/${path}`, text);
  }
}

/** @param {string} name */
async function fetchSource(name) {
  const reply = await fetch(new URL(`../${name}.json`, import.meta.url));
  if (!reply.ok) throw new Error(`Failed to fetch the engine: ${reply.status}`);
  return reply.json();
}

/**
 * Calls a function of engine/api. Values go as JSON, since numbers would be cut to 32 bits.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Parameters<Calls[Name]>} values
 * @returns {ReturnType<Calls[Name]>}
 */
export function call(name, ...values) {
  const { value, refusal } = JSON.parse(callPython(name, JSON.stringify(values)));
  if (refusal) throw new Refusal(refusal);
  return value;
}
