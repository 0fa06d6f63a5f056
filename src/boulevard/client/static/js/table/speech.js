// The table for the ear: labels, and what is announced after each action, in whole sentences.

import { byId, make } from "../page.js";
import { aloud, entry, say, shown } from "../words.js";
import {
  faceOf,
  isHarmless,
  layout,
  movedCards,
  places,
  playable,
  routeOf,
  stock,
  usefulPlays,
} from "./view.js";

/** A longer run of plays is heard as one list. */
const SHORT_RUN = 3;
const LOG_LENGTH = 4;
/** How long a screen reader takes to find the log again, once a sheet has closed. */
const LOG_IS_BACK_MS = 300;

const log = byId("spoken");

/** @type {HTMLElement[] | null} What was announced while a sheet hid the log. */
let held = null;

// A screen reader would read the whole log again once the sheet closed, or else miss its news.
addEventListener("focusin", () => {
  if (!document.querySelector("dialog:modal")) return;
  log.replaceChildren();
  held ??= [];
});
addEventListener("close", () => setTimeout(releaseHeld, LOG_IS_BACK_MS), true);

function releaseHeld() {
  if (!held || document.querySelector("dialog:modal")) return;
  log.append(...held.slice(-LOG_LENGTH));
  held = null;
}

/**
 * Each message is a new element, so that the same words twice are both heard.
 * @param {Words} message
 */
export function announce(message) {
  const line = make("p", "", aloud(message));
  if (held) held.push(line);
  else log.append(line);
  if (log.children.length > LOG_LENGTH) log.firstElementChild?.remove();
}

/**
 * @param {View} view
 * @param {string} name
 */
export function describePile(view, name) {
  const { label: pile, deals, is_goal, is_run } = places[name];
  const { ids, faces, wants, needs } = view.piles[name];
  const count = ids.length;
  if (deals) {
    const key = view.empty_stock?.key.replace("table.", "spoken.stock.") ?? "spoken.left";
    return aloud([entry(key, { pile, count }), describePass(view, "spoken")]);
  }
  const sentences = [describeTop(view, name, playable(view).includes(name))];
  if (isHarmless(view, name)) sentences.push(entry("spoken.harmless"));
  if (is_goal) {
    sentences.push(
      wants ? entry("spoken.wants", { card: shown(wants) }) : entry("spoken.complete"),
    );
    const size = count + needs;
    if (count) sentences.push(entry(needs ? "spoken.height" : "spoken.built", { count, size }));
  } else if (is_run) {
    const under = faces.slice(0, -1).reverse().map(shown);
    if (under.length) sentences.push(entry("spoken.on", { cards: under }));
    if (count > faces.length)
      sentences.push(entry("spoken.face_down", { count: count - faces.length }));
  } else if (count > 1) {
    sentences.push(entry("spoken.under", { count: count - 1 }));
  }
  return aloud(sentences);
}

/**
 * @param {View} view
 * @param {string} name
 */
function describeTop(view, name, isPlayable = false) {
  const [face, pile] = [view.piles[name].faces.at(-1), places[name].label];
  if (!face) return entry("spoken.empty", { pile });
  return entry(isPlayable ? "spoken.top_playable" : "spoken.top", { pile, card: shown(face) });
}

/**
 * @param {View} view
 * @param {"table" | "spoken"} wording
 */
export function describePass({ stock_pass: pass }, wording) {
  const { passes } = layout;
  return passes
    ? say(`${wording}.pass`, { pass, passes })
    : say(`${wording}.pass_of_any`, { pass });
}

/** @param {SavedGame} saved */
export function describeDeal({ deal, start }) {
  return entry(start && !deal ? "spoken.own_start" : "spoken.deal", { deal });
}

/** @param {View} view */
export function describePlayable(view) {
  const cards = usefulPlays(view).map((route) => {
    const { source, card } = route;
    const isSafe = isHarmless(view, source) && card === view.piles[source].ids.at(-1);
    const values = { pile: places[source].label, card: shown(faceOf(view, route)) };
    return entry(isSafe ? "spoken.harmless_at" : "spoken.card_at", values);
  });
  if (!cards.length) return entry("spoken.nothing_plays");
  const distinct = new Map(cards.map((each) => [JSON.stringify(each), each]));
  return entry("spoken.can_play", { cards: [...distinct.values()] });
}

/** @param {View} view */
export function describeWants(view) {
  const wanted = layout.piles.flatMap(({ name }) => view.piles[name].wants ?? []);
  if (!wanted.length) return entry("spoken.all_complete");
  return entry("spoken.next", { cards: wanted.map(shown) });
}

/** @param {View} view */
export function describeFreeCards(view) {
  const free = layout.piles.filter(({ name, is_goal }) => !is_goal && view.piles[name].ids.length);
  return free.map(({ name }) => describePile(view, name));
}

/**
 * @param {View} before
 * @param {View} after
 * @param {string} choice
 * @param {number[]} run The cards that were played, in turn, if the order is known.
 */
export function describeChange(before, after, choice, run) {
  const moved = movedCards(before, after).sort((a, b) => run.indexOf(a.id) - run.indexOf(b.id));
  const touched = new Set(moved.flatMap(({ from, to }) => [from, to]));
  const sentences = [];
  if (choice === "undo" || choice === "redo") {
    sentences.push(entry(`spoken.${choice}`, { moves: after.moves }));
  } else if (after.moves > before.moves) {
    const count = moved.filter(({ from }) => from === stock).length;
    if (after.stock_pass > before.stock_pass) {
      sentences.push(entry("spoken.turned_over"), describePass(after, "spoken"));
    } else if (count > 1) {
      sentences.push(entry("spoken.dealt", { count }));
    }
    const played = run.length > SHORT_RUN ? moved.filter(({ to }) => places[to].is_goal) : [];
    for (const [n, each] of moved.entries()) {
      const { label, is_run, deals, is_dealt_to } = places[each.to];
      const isCarried = is_run && moved[n - 1]?.to === each.to;
      if (!each.face || isCarried || deals || is_dealt_to || played.includes(each)) continue;
      sentences.push(entry("spoken.moved", { card: shown(each.face), pile: label }));
    }
    const cards = played.map(({ face = "" }) => shown(face));
    if (cards.length) sentences.push(entry("spoken.run", { count: played.length, cards }));
  }
  for (const name of touched) {
    const isFree = !places[name].is_goal && name !== stock;
    if (isFree && after.piles[name].ids.length) sentences.push(describeTop(after, name));
  }
  if (touched.has(stock) && after.empty_stock) sentences.push(entry("spoken.end_of_pass"));
  if (playable(after).length) sentences.push(describePlayable(after));
  return aloud(sentences);
}

/**
 * A legal move, as a sentence.
 * @param {View} view
 * @param {string} move
 * @param {"move" | "move.made"} wording As something to do, or as what the player did.
 */
export function describeMove(view, move, wording = "move") {
  const route = routeOf(view, move);
  if (!route?.targets.length) return entry(`${wording}.${view.empty_stock ? "turn_over" : "deal"}`);
  const [from, to] = [route.source, route.targets[0]].map((name) => places[name].label);
  return entry(`${wording}.play`, { card: shown(faceOf(view, route)), from, to });
}
