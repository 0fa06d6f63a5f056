// Keeps everything on screen in step with the game on the table.

import { nameDeal, showDealName } from "../deal-names.js";
import { settings } from "../device/settings.js";
import { call } from "../engine.js";
import { all, byId } from "../page.js";
import { duration, say, tell } from "../words.js";
import { offers } from "./candidates.js";
import { drawCardLists, offerCardLists } from "./card-lists.js";
import { dealCards, drawCards, pace, stepMs } from "./cards.js";
import { describeEnding, forgetEnding, hideEnding, showEnding } from "./ending.js";
import { game, playedMs, setClockRunning } from "./game.js";
import { labelPiles } from "./labels.js";
import { showRemark } from "./notices.js";
import { loadExtras } from "./on-demand.js";
import { fitPiles, table } from "./piles.js";
import { afterPaint, notePositionGone, whileShown } from "./shown.js";
import { sound, soundChange } from "./sounds.js";
import { announce, describeChange } from "./speech.js";
import { faceDownDeal, movedCards } from "./view.js";

/** @type {OpenReplay | null} */
export let replay = null;
/** @type {View | undefined} What the table shows: the game's position, or a frame of a replay. */
let shown;
/** The game's position when it was last shown. */
let lastOfGame = shown;

const controls = all(":is(.tool, .item)[data-command]");
const [goBack] = all('.item[data-command="go-back"]');
const [dealOn, finish] = all('[data-command="deal-on"], [data-command="finish"]');

export function showGame() {
  const { deal, level } = game.saved;
  replay?.close();
  const name =
    level && !deal ? say(`levels.${level}.name`) : nameDeal(game.saved, "table.own_start");
  showDealName(tell(name));
  offerCardLists(game.saved);
  notePositionGone();
  forgetEnding();
  offerFinish(false);
  const setOff = shown ? dealCards(game.view) : drawCards(game.view, faceDownDeal);
  lastOfGame = game.view;
  showView(game.view);
  showEnding(false);
  setOff();
  afterPaint(showRemarks);
}

/** @param {string} choice What the player did here, if anything. */
export function showChange(choice = "") {
  const [before, after] = [lastOfGame ?? game.view, game.view];
  const hasMoved = Boolean(choice) || !isSamePosition(before, after);
  lastOfGame = after;
  if (replay) {
    if (hasMoved && replay.isOfThisGame) replay.close();
  } else if (hasMoved) {
    moveTo(after, describeChange(before, after, choice, game.run), game.run);
    showEnding(true);
    afterPaint(showRemarks);
  } else {
    showControls();
    describeEnding();
  }
}

/**
 * @param {View} one
 * @param {View} other
 */
function isSamePosition(one, other) {
  return one.moves === other.moves && !movedCards(one, other).length;
}

/**
 * @param {OpenReplay} open
 * @param {View} frame
 */
export function showFrame(open, frame) {
  replay = open;
  table.inert = true;
  moveTo(frame);
  hideEnding();
}

export function leaveReplay() {
  replay = null;
  table.inert = false;
  moveTo(game.view);
  showEnding(false);
  afterPaint(() => offerFinish(call("table.remarks").can_finish));
}

/**
 * @param {View} view
 * @param {number[]} run The cards that were played on the way, in turn.
 */
function moveTo(view, news = "", run = []) {
  const before = shown ?? view;
  const setOff = drawCards(view, before, run); // First, to measure a page that is laid out already.
  notePositionGone();
  soundChange(before, view);
  if (view.status !== "won") soundRun(run);
  showView(view);
  if (news) announce(news);
  setOff(); // Last, because it measures the page, which is then laid out only once.
}

/** @param {number[]} run Each card after the first has its own note, as it sets off. */
function soundRun(run) {
  const signal = whileShown();
  for (let n = 1; n < run.length && pace(); n++) {
    setTimeout(() => signal.aborted || sound("home"), n * stepMs(run) * pace());
  }
}

export function refit() {
  fitPiles();
  drawCards(shown ?? faceDownDeal);
}

/** @param {View} view */
function showView(view) {
  shown = view;
  labelPiles(view);
  drawCardLists(view);
  table.dataset.status = view.status;
  table.dataset.moves = byId("moves").textContent = String(view.moves);
  byId("scoring").hidden = view.score === null;
  byId("score").textContent = String(view.score ?? "");
  showControls();
  runClock();
}

export function showControls() {
  const { view, saved } = game;
  table.classList.toggle("marks", settings.marks);
  goBack.hidden = !offers.previous;
  const can = {
    undo: game.can_undo || (!saved.log && offers.previous),
    redo: game.can_redo,
    "deal-on": view.can_deal,
    restart: view.moves > 0,
    "copy-replay": view.moves > 0,
    review: view.moves > 0,
    rewind: view.moves > 0 && view.status !== "won",
    hint: view.status !== "won",
    show: view.status !== "won",
  };
  if (view.status !== "playing") offerFinish(false);
  // Not `disabled`, which would throw a keyboard player's focus off the button.
  for (const button of controls) {
    const command = /** @type {keyof typeof can} */ (button.dataset.command);
    if (command in can) button.setAttribute("aria-disabled", String(!can[command]));
  }
}

function showRemarks() {
  const { can_finish, stalled, stopped } = call("table.remarks");
  offerFinish(can_finish);
  if (can_finish) loadExtras().then((extras) => extras?.prepareFinish());
  const offered = { hint: say("stall.hint"), undo: say("stall.undo") };
  if (stalled.length) showRemark(stalled, offered);
  if (stopped) showRemark(stopped, {});
}

/**
 * Finish takes the place of Deal on, so that the other tools stay where they are.
 * @param {boolean} isOn
 */
function offerFinish(isOn) {
  if (isOn && !dealOn.hidden) announce(say("spoken.can_finish"));
  const hadFocus = document.activeElement === (isOn ? dealOn : finish);
  dealOn.hidden = isOn;
  finish.hidden = !isOn;
  if (hadFocus) (isOn ? finish : dealOn).focus();
}

export function runClock() {
  const isAway = replay !== null || document.hidden || byId("paused", HTMLDialogElement).open;
  setClockRunning(game.view.status === "playing" && game.view.moves > 0 && !isAway);
  showTime();
}

export function showTime() {
  const time = duration(playedMs());
  if (byId("time").textContent !== time) byId("time").textContent = time;
}
