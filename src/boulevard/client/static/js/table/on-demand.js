// Fetches the scripts that the first move does not need.

/** @type {typeof import("./extras.js") | undefined} */
export let extras;
/** @type {Promise<typeof extras> | undefined} */
let loadingExtras;

/** Resolves to nothing if it cannot be fetched. */
export async function loadExtras() {
  // One import at a time, since WebKit resolves a second before the module has run.
  loadingExtras ??= import("./extras.js").catch(ifNotFetched);
  extras = await loadingExtras;
  if (!extras) loadingExtras = undefined;
  return extras;
}

/** Resolves to nothing if it cannot be fetched. */
export function loadLessons() {
  return import("./lesson-table.js").catch(ifNotFetched);
}

/** @param {unknown} error */
function ifNotFetched(error) {
  if (!(error instanceof TypeError)) throw error;
  return undefined;
}
