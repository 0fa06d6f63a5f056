// Taps, drops and keys all end here. The engine says what they mean, and the table shows it.

import { call, Refusal } from "../engine.js";
import { entry, say } from "../words.js";
import { shake } from "./cards.js";
import { keepLooksAt } from "./dealing.js";
import { game, play } from "./game.js";
import { advised, lightTargets } from "./marks.js";
import { hideBubble, hideNotice, showBubble, showNotice } from "./notices.js";
import { loadExtras } from "./on-demand.js";
import { pileButtons } from "./piles.js";
import { showChange } from "./screen.js";
import { onPositionGone } from "./shown.js";
import { sound } from "./sounds.js";
import { announce } from "./speech.js";
import { places } from "./view.js";

/** @type {RouteView[]} The moves on offer while the player is asked to choose. */
export let question = [];
/** @type {typeof import("./ladder.js") | undefined} */
let ladders;
/** Counts gestures, so that a ladder which was slow to load can tell that it is too late. */
let gestures = 0;

onPositionGone(dropQuestion);

/**
 * Takes a move, or a choice such as "undo". Returns whether the rules allowed it.
 * @param {string} choice
 * @param {(reason: Fact) => void} refused
 */
export function act(choice, refused = showNotice) {
  hideMessages();
  dropQuestion();
  const { day, deal, log } = game.saved;
  try {
    play(choice);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused(error.fact);
    return false;
  }
  showChange(choice);
  if (day && !log) keepLooksAt(deal);
  return true;
}

/**
 * @param {string} pile
 * @param {number} [touched] The card under the finger. A key names none.
 */
export function tap(pile, touched) {
  const asked = question.map(({ move }) => move);
  carryOut(call("table.tap", pile, touched ?? null, asked, advised?.move ?? null));
}

/**
 * @param {string} source
 * @param {number} card
 * @param {string[]} under The piles under the dropped card, the most covered first.
 */
export function drop(source, card, under) {
  carryOut(call("table.drop", source, card, under));
}

/** @param {string} pile */
export function choosePlace(pile) {
  carryOut(call("table.choose_place", pile));
}

/** @param {Meaning} meaning */
function carryOut({ move, question: asked, refused, ladder }) {
  if (move) {
    act(move);
    return;
  }
  const isSecondTap = !asked && ladders?.isShowing(ladder);
  hideMessages();
  if (!refused?.keeps_question) dropQuestion();
  if (asked) ask(asked);
  if (ladder.length && !isSecondTap) openLadder(ladder, asked?.answers[0].source);
  if (refused) refuse(refused.pile, refused.reason, refused.cards);
}

/**
 * @param {string[]} names
 * @param {string} [asking] The pile of the card that a question is about.
 */
async function openLadder(names, asking) {
  const gesture = gestures;
  ladders = (await loadExtras())?.ladders;
  const isReady = await ladders?.prepareLadder().catch(() => false);
  if (gesture !== gestures) return;
  if (isReady) ladders?.showLadder(names, asking);
  else if (!asking) showNotice(say("table.not_loaded"));
}

function hideMessages() {
  hideBubble();
  hideNotice();
}

/**
 * @param {string} pile
 * @param {Words} reason
 * @param {number[]} cards Those that are refused.
 */
export function refuse(pile, reason, cards = []) {
  shake(cards);
  sound("refusal");
  showBubble(pileButtons[pile], reason);
}

/** @param {Question} asked */
function ask({ text, answers }) {
  question = answers;
  lightTargets(answers);
  const labels = answers.map(({ targets }) => places[targets[0]].label);
  const heard = entry(`${text.key}_aloud`, { ...text.values, places: labels });
  showBubble(pileButtons[answers[0].source], text, { heard, stays: true });
  if (document.activeElement?.matches(".pile:focus-visible")) bestAnswer(answers).focus();
}

/**
 * The pile that advice is for, or else one that it is not against.
 * @param {RouteView[]} routes
 */
function bestAnswer(routes) {
  const piles = routes.map(({ targets }) => pileButtons[targets[0]]);
  const good = piles[routes.findIndex(({ move }) => move === advised?.move)];
  return good ?? piles.find((pile) => !pile.matches(".mistaken")) ?? piles[0];
}

export function cancelQuestion() {
  if (question.length) announce(say("spoken.cancelled"));
  dropQuestion();
}

/** A ladder goes with it, even one that the player opened for its own sake. */
function dropQuestion() {
  gestures++;
  ladders?.hideLadder();
  if (!question.length) return;
  const { source } = question[0];
  if (document.activeElement?.matches(".target:focus-visible")) pileButtons[source].focus();
  question = [];
  lightTargets([]);
  hideBubble();
}
