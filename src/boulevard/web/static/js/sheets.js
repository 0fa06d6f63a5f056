// The dialogs that open over the table.

import { all, byId } from "./page.js";

const sheets = /** @type {HTMLDialogElement[]} */ (all("dialog.sheet"));

/** @param {string} id */
export function openSheet(id) {
  closeSheets();
  byId("link").hidden = true;
  byId("new-problem").textContent = "";
  byId(id, HTMLDialogElement).showModal();
}

export function closeSheets() {
  for (const sheet of sheets) sheet.close();
}

for (const sheet of sheets) {
  // A sheet's parts cover it, so only its backdrop is the sheet itself.
  sheet.addEventListener("mousedown", ({ target }) => target === sheet && sheet.close());
}
