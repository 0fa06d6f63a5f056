// The end of a game. It follows from the view alone, so a reload or a resize cannot lose it.

import { settings } from "../device/settings.js";
import { all, byId, make } from "../page.js";
import { duration, entry, say, tell } from "../words.js";
import { imageOf } from "./art.js";
import { offers } from "./candidates.js";
import { pace } from "./cards.js";
import { game, isLesson, playedMs, saving } from "./game.js";
import { loadExtras } from "./on-demand.js";
import { focusTable } from "./piles.js";
import { afterPaint } from "./shown.js";
import { announce } from "./speech.js";
import { layout } from "./view.js";

const SETTLE_MS = 400;
/** The second tap of a double tap on the last card does not skip the ring. */
const DOUBLE_TAP_MS = 250;
const RING_BEGINS_WITHIN_MS = 1500;

const ending = byId("ending", HTMLDialogElement);
let settling = 0;
/** The end that has been announced. Play can go on at a dead end, and that is no news. */
let told = "";
/** Aborts when the ring of cards is over, or is no longer wanted. */
let ring = new AbortController();

/** The ending may open under the finger that played the last card, which must not press it too. */
function letTapsPass() {
  ending.style.pointerEvents = "none";
  clearTimeout(settling);
  settling = setTimeout(() => ending.style.removeProperty("pointer-events"), SETTLE_MS);
}

/** @param {boolean} isNews */
export function showEnding(isNews) {
  const { status } = game.view;
  describeEnding();
  if (status === told) return;
  forgetEnding();
  if (status === "playing" || isLesson()) return;
  told = status;
  ending.className = status;
  for (const card of status === "won" ? all(".hand > :empty") : []) {
    card.append(imageOf(card.dataset.design ?? "").cloneNode());
  }
  if (isNews) letTapsPass();
  ending.show();
  // Not on a button: one Enter too many on the stock must not dismiss the news.
  ending.focus();
  announce(byId("ending-title").textContent); // Apart, as a title has no full stop.
  announce(byId("ending-detail").textContent);
  if (status === "won" && isNews && pace()) celebrate();
}

/** The dialog is open and heard at once, but is out of sight until the ring has played. */
function celebrate() {
  const [own, wonAt] = [new AbortController(), performance.now()];
  const { signal } = own;
  ring = own;
  ending.classList.add("waiting");
  signal.addEventListener("abort", () => ending.classList.remove("waiting"));
  /** @param {PointerEvent} event */
  const tapped = ({ timeStamp }) => {
    if (timeStamp - wonAt < DOUBLE_TAP_MS) return;
    own.abort();
    letTapsPass();
  };
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.key === "Escape") event.stopPropagation(); // It would close the dialog unseen.
    if (!event.repeat) own.abort();
  };
  addEventListener("pointerdown", tapped, { capture: true, signal });
  addEventListener("keydown", pressed, { capture: true, signal });
  const { innerWidth: width } = window;
  addEventListener("resize", () => innerWidth === width || own.abort(), { signal });
  const lateness = setTimeout(() => own.abort(), RING_BEGINS_WITHIN_MS);
  afterPaint(async () => {
    const [extras] = await Promise.all([loadExtras(), saving]);
    clearTimeout(lateness);
    if (!signal.aborted) await extras?.celebrate(game.view, signal);
    own.abort();
  });
}

/** The next end is news again. */
export function forgetEnding() {
  hideEnding();
  byId("ending-news").replaceChildren();
  told = "";
}

/** Puts the ending aside, to be shown again unless the player had closed it. */
export function hideEnding() {
  ring.abort();
  if (ending.open) told = "";
  const hadFocus = ending.contains(document.activeElement);
  ending.close();
  if (hadFocus) focusTable();
}

export function describeEnding() {
  const { view, saved } = game;
  const { status, foundation } = view;
  if (status === "playing") return;
  const level = offers.suggested_level;
  const [results] = /** @type {HTMLAnchorElement[]} */ (all(".if-daily"));
  results.hidden = !saved.day;
  results.search = `day=${saved.day}`;
  byId("step-up").hidden = !level;
  if (level)
    byId("step-up").textContent = say("table.try_level", { level: entry(`levels.${level}.name`) });
  byId("ending-title").textContent = say(`end.${view.routes.length ? "stalled" : status}`);
  byId("ending-home").style.setProperty("--share", String(foundation / layout.cards));
  const lost = say("end.lost_detail", { count: foundation, cards: layout.cards });
  byId("ending-detail").replaceChildren(...(status === "won" ? describeWin() : [lost]));
  loadExtras().then((extras) => extras?.tellNews());
}

function describeWin() {
  const { view, saved, was_won_earlier } = game;
  const figures = [settings.score && "moves", settings.clock && "time"].filter(Boolean).join("_");
  const values = { count: view.moves, time: duration(playedMs()) };
  const sentences = [say(`end.figures.${figures || "none"}`, values)];
  if (settings.score && view.score !== null)
    sentences.push(say("end.score", { score: view.score }));
  drawFigures(values);
  // Help is recorded only up to the first win.
  const help = `end.help.${saved.helped.join("_") || "none"}`;
  const last = say(was_won_earlier ? "end.won_before" : help);
  const before = tell([sentences, last]).slice(0, -last.length);
  return [make("span", figures && "unseen", before), last];
}

/**
 * @typedef {{time: string, count: number}} Figures
 * @param {Figures} own
 * @param {Figures} [friends]
 */
export function drawFigures(own, friends) {
  const { score } = game.view;
  const tiles = [
    { name: "time", isShown: settings.clock, value: own.time, theirs: friends?.time },
    { name: "moves", isShown: settings.score, value: own.count, theirs: friends?.count },
    { name: "score", isShown: settings.score && score !== null, value: score },
  ].filter(({ isShown }) => isShown);
  byId("ending-figures").replaceChildren(
    ...tiles.map(({ name, value, theirs }) => {
      const tile = make("p", "", make("small", "", say(`end.tiles.${name}`)));
      tile.append(make("b", "", String(value)));
      if (theirs) tile.append(make("span", "", say("win.friends", { figure: theirs })));
      return tile;
    }),
  );
}
