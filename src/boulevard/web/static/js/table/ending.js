// The end of a game. It follows from the scene alone, so a reload or a resize cannot lose it.

import { daysAgo } from "../days.js";
import { all, byId } from "../page.js";
import { duration, say, word } from "../words.js";
import { celebrate, stopCelebrating } from "./celebration.js";
import { layout } from "./layout.js";
import { pileButtons } from "./piles.js";
import { announce } from "./speech.js";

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
  const { status } = game.scene;
  if (status === "playing") return hideEnding();
  stopCelebrating();
  describeEnding(game);
  ending.className = status;
  if (isNews) letTapsPass();
  ending.show();
  // Not on a button: one Enter too many on the stock must not dismiss the news.
  ending.focus();
  announce(`${byId("ending-title").textContent} ${byId("ending-detail").textContent}`);
  if (status === "won" && isNews) {
    game.saved().then(
      () => ending.open && celebrate(game.scene),
      () => {},
    );
  }
}

export function hideEnding() {
  stopCelebrating();
  const hadFocus = ending.contains(document.activeElement);
  ending.close();
  if (hadFocus) pileButtons.stock.focus();
}

/** @param {import("./game.js").Game} game */
export function describeEnding({ scene, playedMs, outlook, opening }) {
  const { status, moves, foundation, score } = scene;
  if (status === "playing") return;
  const list = new Intl.ListFormat(document.documentElement.lang);
  const kinds = list.format(outlook.helped.map((kind) => say(`end.${kind}`)));
  const help = kinds ? say("end.helped", { kinds }) : say("end.unaided");
  const facts = { moves, foundation, cards: layout.cards, time: duration(playedMs), help };
  const level = opening.suggestedLevel;
  const [results] = /** @type {HTMLAnchorElement[]} */ (all(".if-daily"));
  results.hidden = !opening.day;
  results.search = `day=${opening.day}&today=${daysAgo()}`;
  byId("step-up").hidden = !level;
  if (level)
    byId("step-up").textContent = say("try_level", { level: word(`levels.${level}.name`) });
  byId("ending-title").textContent = say(`end.${scene.routes.length ? "stalled" : status}`);
  const detail = say(`end.${status}_detail`, facts);
  const isScored = status === "won" && score !== null;
  byId("ending-detail").textContent = isScored ? say("end.scored", { detail, score }) : detail;
}
