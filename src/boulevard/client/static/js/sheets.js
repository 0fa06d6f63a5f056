// The dialogs that open over a page, and the errors that they and the pages show.

import { all, byId } from "./page.js";

const sheets = /** @type {HTMLDialogElement[]} */ (all("dialog.sheet"));

/** @param {string} id */
export function openSheet(id) {
  closeSheets();
  for (const message of all(`#${id} :is(.problem, .done)`)) message.textContent = "";
  const sheet = byId(id, HTMLDialogElement);
  sheet.showModal();
  focusAgain(() => sheet.focus());
}

/**
 * Orca says nothing of a button that gets the focus just as a sheet hides or uncovers the page, and
 * stays in the wrong mode. So the focus goes elsewhere for a frame.
 * @param {(button: HTMLElement) => void} leave
 */
function focusAgain(leave) {
  const button = document.activeElement;
  if (!(button instanceof HTMLButtonElement)) return;
  leave(button);
  const meanwhile = document.activeElement;
  const comeBack = () => {
    removeEventListener("keydown", comeBack, true);
    if (document.activeElement === meanwhile) button.focus({ preventScroll: true });
  };
  addEventListener("keydown", comeBack, true); // A quick key must not miss the button.
  requestAnimationFrame(() => setTimeout(comeBack));
}

export function closeSheets() {
  for (const sheet of sheets) sheet.close();
}

for (const sheet of sheets) {
  // A sheet's parts cover it, so only its backdrop is the sheet itself.
  sheet.addEventListener("mousedown", ({ target }) => target === sheet && sheet.close());
}

addEventListener(
  "close",
  ({ target }) => {
    const wasModal = /** @type {Element} */ (target).matches(".sheet, #paused");
    if (wasModal && !document.querySelector("dialog:modal")) focusAgain((button) => button.blur());
  },
  true,
);

// An error's place may be scrolled out of sight, above all on a phone.
for (const problem of all(".problem")) {
  const reveal = () => problem.textContent && problem.scrollIntoView({ block: "nearest" });
  new MutationObserver(reveal).observe(problem, { childList: true });
}
