// The New game sheet: a level, a day, or a deal number.

import { deal } from "./dealer.js";
import { game } from "./hand.js";
import { all, byId } from "./page.js";
import { openSheet } from "./sheets.js";

const dayField = byId("deal-day", HTMLInputElement);

/** The date on the player's own calendar, some days ago. */
function daysAgo(days = 0) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days);
  return new Date(day).toISOString().slice(0, 10);
}

export function openNewGameSheet() {
  for (const button of all("[data-level]")) {
    button.autofocus = button.dataset.level === game.opening.usualLevel;
  }
  dayField.max = daysAgo();
  dayField.value ||= daysAgo(1);
  openSheet("new");
}

export function watchNewGameSheet() {
  for (const button of all("[data-level]")) {
    const { level } = button.dataset;
    button.addEventListener("click", () =>
      deal(level === "daily" ? { day: daysAgo() } : { level }),
    );
  }
  const forms = {
    "by-day": () => ({ day: dayField.value }),
    "by-number": () => ({
      deal: byId("deal-number", HTMLInputElement).value,
      open: byId("deal-open", HTMLInputElement).checked,
    }),
  };
  for (const [id, wanted] of Object.entries(forms)) {
    byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      deal(wanted());
    });
  }
}
