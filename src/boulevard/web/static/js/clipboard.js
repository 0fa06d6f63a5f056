// Copying text.

import { byId } from "./page.js";
import { openSheet } from "./sheets.js";

/**
 * Resolves to false if the text had to be shown to copy by hand.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no clipboard over plain HTTP, as on a home network.
    const field = byId("copy-text", HTMLTextAreaElement);
    field.value = text;
    openSheet("copy");
    field.select();
    return false;
  }
}
