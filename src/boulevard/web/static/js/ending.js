// The end of a game. It follows from the scene alone, so a reload or a resize cannot lose it.

import { celebrate, stopCelebrating } from "./celebration.js";
import { byId, layout } from "./page.js";
import { pileButtons } from "./piles.js";
import { announce } from "./speech.js";
import { duration, say } from "./words.js";

const SETTLE_MS = 400;

const ending = byId("ending", HTMLDialogElement);
let settling = 0;

/** The ending may open under the finger that played the last card, which must not press it too. */
function letTapsPass() {
  ending.style.pointerEvents = "none";
  clearTimeout(settling);
  settling = setTimeout(() => ending.style.removeProperty("pointer-events"), SETTLE_MS);
}

/**
 * @param {import("./game.js").Game} game
 * @param {boolean} isNews
 */
export function showEnding(game, isNews) {
  const { status, moves, foundation } = game.scene;
  stopCelebrating();
  if (status === "playing") {
    const hadFocus = ending.contains(document.activeElement);
    ending.close();
    if (hadFocus) pileButtons.stock.focus();
    return;
  }
  const facts = { moves, foundation, cards: layout.cards, time: duration(game.playedMs) };
  const [title, detail] = [say(`end.${status}`), say(`end.${status}_detail`, facts)];
  byId("ending-title").textContent = title;
  byId("ending-detail").textContent = detail;
  ending.className = status;
  if (isNews) letTapsPass();
  ending.show();
  // Not on a button: one Enter too many on the stock must not dismiss the news.
  ending.focus();
  announce(`${title} ${detail}`);
  if (status === "won" && isNews) {
    game.saved().then(
      () => ending.open && celebrate(game.scene),
      () => {},
    );
  }
}
