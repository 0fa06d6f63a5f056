// What the player means to do. Taps, drops and keys all end here. If play outruns the outlook,
// wishes wait in order, and a wish for a card is dropped if that card is no longer on top.

import { shake } from "./cards.js";
import { hideBubble, hideNotice, showBubble } from "./notices.js";
import { places } from "./page.js";
import { lightTargets, pileButtons, table } from "./piles.js";
import { routesFrom, topFace } from "./scene.js";
import { announce } from "./speech.js";
import { say, shown } from "./words.js";

/** @typedef {import("./game.js").Game} Game */

/** @type {((game: Game) => boolean)[]} Each returns false while it must wait. */
let wishes = [];
let isGranting = false;
/** @type {Route[]} The moves on offer while the player is asked to choose. */
export let question = [];
/** @type {Game} */
export let game;

/** @param {Game} next */
export function takeUp(next) {
  game = next;
  dropWishes();
}

export function dropWishes() {
  wishes = [];
  dropQuestion();
  grantWishes();
}

/** @param {(game: Game) => boolean} grant */
export function wish(grant) {
  wishes.push(grant);
  grantWishes();
}

export function grantWishes() {
  if (isGranting) return;
  isGranting = true;
  while (wishes.length && !game.blind) {
    hideBubble();
    hideNotice();
    if (!wishes[0](game)) break;
    wishes.shift();
  }
  isGranting = false;
  table.ariaBusy = String(wishes.length > 0 || game.blind);
}

/**
 * Undo, redo and the like.
 * @param {string} choice
 * @param {(scene: Scene) => void} refused
 */
export function choose(choice, refused) {
  wish(({ scene }) => {
    dropQuestion();
    if (choice in scene.choices) return game.choose(choice);
    refused(scene);
    return true;
  });
}

/** @param {string} pile */
export function tap(pile) {
  const seen = game.scene.piles[pile].ids.at(-1);
  wish(({ scene }) => {
    const asked = question[0]?.source;
    if (asked && places[pile].kind === "foundation") return answer(pile);
    dropQuestion();
    if (pile === asked) return true;
    if (pile !== "stock" && scene.piles[pile].ids.at(-1) !== seen) return true;
    const routes = routesFrom(scene, pile);
    if (routes.length === 1) return game.choose(routes[0].move);
    if (routes.length) pose(routes);
    else refuse(pile, scene.piles[pile].stuck ?? "");
    return true;
  });
}

/**
 * @param {string} source
 * @param {number} card
 * @param {string[]} under The piles under the dropped card, the most covered first.
 */
export function drop(source, card, under) {
  wish(({ scene }) => {
    dropQuestion();
    if (scene.piles[source].ids.at(-1) !== card) return true;
    const routes = routesFrom(scene, source);
    for (const pile of under) {
      const route = routes.find(({ targets }) => targets.includes(pile));
      if (route) return game.choose(route.move);
    }
    if (under.length) refuse(source, scene.piles[source].stuck ?? whyNotOn(under[0]));
    return true;
  });
}

/** @param {string} pile */
function whyNotOn(pile) {
  const { wants } = game.scene.piles[pile];
  if (wants) return say("drop.wants", { card: shown(wants) });
  return say(places[pile].kind === "foundation" ? "drop.complete" : "drop.elsewhere");
}

/**
 * @param {string} pile
 * @param {string} reason
 */
export function refuse(pile, reason) {
  shake(pile);
  showBubble(pileButtons[pile], reason);
}

/** @param {Route[]} routes */
function pose(routes) {
  question = routes;
  const { source, targets } = routes[0];
  const card = shown(topFace(game.scene.piles[source]) ?? "");
  lightTargets(routes);
  const heard = say("spoken.choose", { card });
  showBubble(pileButtons[source], say("choose", { card }), { heard, stays: true });
  if (document.activeElement?.matches(".pile:focus-visible")) pileButtons[targets[0]].focus();
}

/** @param {string} pile */
function answer(pile) {
  const route = question.find(({ targets }) => targets.includes(pile));
  if (route) return game.choose(route.move);
  refuse(pile, whyNotOn(pile));
  return true;
}

export function cancelQuestion() {
  if (question.length) announce(say("spoken.cancelled"));
  dropQuestion();
}

export function dropQuestion() {
  if (!question.length) return;
  const { source } = question[0];
  if (document.activeElement?.matches(".target:focus-visible")) pileButtons[source].focus();
  question = [];
  lightTargets([]);
  hideBubble();
}
