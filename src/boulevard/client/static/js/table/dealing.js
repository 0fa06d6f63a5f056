// Putting a game on the table: the one that the address asks for, a new one, or the one before.

import { deviceId, findGame, latestGames, saveGame } from "../device/store.js";
import { firstSync } from "../device/sync.js";
import { call, engineReady, Refusal } from "../engine.js";
import { byId, start } from "../page.js";
import { closeSheets } from "../sheets.js";
import { say, tell } from "../words.js";
import {
  datedLists,
  fetchOthers,
  knowOthers,
  nextEntry,
  noteDealt,
  offers,
  pickEntry,
  prepareDeals,
  refreshOthers,
} from "./candidates.js";
import { game, isLesson, isOnlyLooking, save, saveClock, stamp, takeUp } from "./game.js";
import { offerToNewcomer } from "./lessons.js";
import { showNotice } from "./notices.js";
import { table } from "./piles.js";
import { showGame } from "./screen.js";
import { afterPaint } from "./shown.js";
import { announce, describeDeal, describePlayable } from "./speech.js";
import { layout } from "./view.js";

/** How long an empty device waits for the server to send the player's own game. */
const PATIENCE_MS = 1500;
const GAMES_OF_ONE_DEAL = 50;

/** @type {"none" | "followed" | "refused"} What became of the game that the address names. */
export let linkState = "none";
let isDealing = false;

/**
 * Throws a Refusal, and changes nothing, if the game's log cannot be replayed.
 * @param {SavedGame} saved
 * @param {SavedGame[]} [others] All the other games that matter, if they have been read afresh.
 */
export function putOnTable(saved, isLook = false, others = undefined) {
  if (game) saveClock();
  const before = game && !isLesson() ? [game.saved] : [];
  try {
    takeUp(saved, isLook);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal({ key: "table.damaged", values: {} });
  }
  knowOthers(others ?? before, Boolean(others));
  showGame();
}

/**
 * Shows the game that the address asks for, or else the last one, or else a newcomer's first.
 * @param {() => Promise<boolean>} mayReplace Asked last, since the player may play on meanwhile.
 */
export async function arrive(mayReplace = async () => true) {
  const latest = await latestOrFirst();
  const [others] = await Promise.all([fetchOthers(), engineReady]);
  /** @type {Fact | undefined} */
  let problem;
  /** @param {unknown} error */
  const note = (error) => {
    if (!(error instanceof Refusal)) throw error;
    problem ??= error.fact;
    linkState = "refused";
    return null;
  };
  const linked = await linkedGame(latest).catch(note);
  if (!(await mayReplace())) return;
  if (linked) linkState = "followed";
  for (const saved of linked ? [linked, latest] : [latest]) {
    if (saved.id === game?.saved.id) return;
    const isLook = saved.id !== latest.id || !others.length;
    try {
      putOnTable(saved, isLook, others);
      break;
    } catch (error) {
      note(error);
      if (saved === latest) await replaceDamaged(others);
    }
  }
  if (problem) showNotice(problem, {}, { stays: true });
  else if (!others.length) welcome();
}

function welcome() {
  const buttons = { ...offerToNewcomer(), how: say("table.how") };
  showNotice([start.goal, say("table.tip")], buttons);
}

async function latestOrFirst() {
  const find = async () => (await latestGames(start.game, { limit: 1 })).at(0);
  let latest = await find();
  if (!latest) {
    await briefly(firstSync);
    latest = await find();
  }
  if (latest) return isReload() ? ownBranchOf(latest) : latest;
  await engineReady;
  const first = await firstDeal();
  await saveGame(first, { provisional: true });
  return first;
}

function isReload() {
  const [visit] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (visit)?.type === "reload";
}

/**
 * After a fork, the line that was played here, though another device has moved since.
 * @param {SavedGame} latest
 */
async function ownBranchOf(latest) {
  if (latest.device === deviceId()) return latest;
  const theirs = await latestGames(start.game, { deal: latest.deal, limit: GAMES_OF_ONE_DEAL });
  return theirs.find((it) => it.origin === latest.origin && it.device === deviceId()) ?? latest;
}

function firstDeal() {
  const [level] = layout.levels;
  return nextOf(level, pickEntry(level, start.firstDeals.join("\n")));
}

/** @param {SavedGame[]} others */
async function replaceDamaged(others) {
  putOnTable(await firstDeal(), false, others);
  save(call("table.make_latest", stamp()));
}

/** @param {Promise<unknown>} news */
function briefly(news) {
  const wait = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([news, engineReady.then(wait)]);
}

/** @param {SavedGame} current */
async function linkedGame(current) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const link = call("dealing.read_link", start.game, query);
  if (!link) return null;
  const level = link.day && link.level;
  const [theirs, lists] = await Promise.all([gamesFor(link), level ? datedLists(level) : {}]);
  const saved = call("dealing.linked", link, current, theirs, lists, stamp());
  if (![current, ...theirs].some(({ id }) => id === saved.id)) {
    await saveGame(saved, { provisional: !saved.log });
    if (saved.open) keepLooksAt(saved.deal);
  }
  return saved;
}

/** @param {Link} link */
async function gamesFor({ deal, start: position, day, saved }) {
  if (deal || position) return latestGames(start.game, { deal, limit: GAMES_OF_ONE_DEAL });
  if (day) return latestGames(start.game, { day });
  const find = () => findGame(saved ?? "");
  const found = (await find()) ?? (await briefly(firstSync).then(find));
  return found ? [found] : [];
}

/**
 * A look at every card of a deal stays on the device, until it matters to the leaderboard.
 * @param {number} deal
 */
export async function keepLooksAt(deal) {
  const theirs = await latestGames(start.game, { deal, limit: GAMES_OF_ONE_DEAL });
  for (const look of call("dealing.looks_that_count", theirs)) saveGame(look);
}

/** @param {string} level */
async function nextOf(level, entry = nextEntry(level)) {
  const saved = call("dealing.of_level", start.game, level, await entry, stamp());
  noteDealt([saved]);
  return saved;
}

/** @param {() => SavedGame | Promise<SavedGame>} choose */
export async function deal(choose) {
  if (isDealing) return;
  isDealing = true;
  table.setAttribute("aria-busy", "true");
  try {
    const saved = await choose();
    closeSheets();
    // The player has seen it, so no other device must deal it to them again.
    if (isOnlyLooking && game.saved.level && !game.saved.day) saveGame(game.saved);
    putOnTable(saved);
    save(call("table.make_latest", stamp()));
    forgetLink();
    announce([describeDeal(saved), describePlayable(game.view)]);
    if (!saved.log && offers.previous)
      showNotice(say("table.dealt"), { "go-back": say("table.go_back") });
    afterPaint(() => refreshOthers().then(prepareDeals));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    explain(error.fact);
  } finally {
    isDealing = false;
    table.setAttribute("aria-busy", "false");
  }
}

/** @param {Fact} problem */
function explain(problem) {
  if (byId("new", HTMLDialogElement).open) {
    byId("new-problem").textContent = tell(problem);
  } else {
    closeSheets();
    showNotice(problem);
  }
}

/** A link to the old game must not bring it back on reload. */
export function forgetLink() {
  linkState = "none";
  history.replaceState(null, "", location.pathname);
}

/** @param {string} level */
export function dealLevel(level) {
  deal(() => nextOf(level));
}

/**
 * @param {string} typed
 * @param {boolean} isOpen
 */
export function dealNumber(typed, isOpen) {
  deal(() => call("dealing.as_typed", start.game, typed, isOpen, stamp()));
}

export function dealAgain() {
  deal(() => call("dealing.again", game.saved, stamp()));
}

export function goBack() {
  const { previous } = offers;
  if (previous) deal(() => previous);
}
