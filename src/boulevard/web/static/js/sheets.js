// The dialogs that open over a page.

import { all, byId } from "./page.js";

const sheets = /** @type {HTMLDialogElement[]} */ (all("dialog.sheet"));

/** @param {string} id */
export function openSheet(id) {
  closeSheets();
  for (const message of all(`#${id} :is(.problem, .done)`)) message.textContent = "";
  byId(id, HTMLDialogElement).showModal();
}

export function closeSheets() {
  for (const sheet of sheets) sheet.close();
}

for (const sheet of sheets) {
  // A sheet's parts cover it, so only its backdrop is the sheet itself.
  sheet.addEventListener("mousedown", ({ target }) => target === sheet && sheet.close());
}
