// What the player means to do. Taps, drops and keys all end here. If play outruns the outlook,
// wishes wait in order, and a wish for a card is dropped if that card is no longer on top.

import { say, shown } from "../words.js";
import { shake } from "./cards.js";
import { places } from "./layout.js";
import { advised, lightTargets } from "./marks.js";
import { hideBubble, hideNotice, showBubble } from "./notices.js";
import { pileButtons, table } from "./piles.js";
import { faceOf, routesFrom } from "./scene.js";
import { sound } from "./sounds.js";
import { announce } from "./speech.js";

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

/**
 * @param {string} pile
 * @param {number} [touched] The card under the finger, if that may not be the top one.
 */
export function tap(pile, touched) {
  const seen = game.scene.piles[pile].ids.at(-1);
  wish(({ scene }) => {
    const asked = question[0]?.source;
    const answer = question.find(({ targets }) => targets.includes(pile));
    if (answer) return game.choose(answer.move);
    if (asked && asked !== pile && places[pile].kind === "foundation") {
      refuse(pile, scene.piles[pile].refusal);
      return true;
    }
    dropQuestion();
    if (pile === asked) return true;
    if (pile !== "stock" && scene.piles[pile].ids.at(-1) !== seen) return true;
    const routes = tapRoutes(scene, pile, touched ?? seen);
    if (routes.length === 1) return game.choose(routes[0].move);
    if (routes.length) pose(routes);
    else refuse(pile, scene.piles[pile].stuck ?? "");
    return true;
  });
}

/**
 * What a tap may mean. If the card itself cannot move, another in its run may.
 * @param {Scene} scene
 * @param {string} pile
 * @param {number | undefined} card
 */
function tapRoutes(scene, pile, card) {
  const routes = routesFrom(scene, pile).filter((route) => route.tap);
  const own = routes.filter((route) => route.card === card);
  if (own.length > 1) return own;
  if (advised?.source === pile) return [advised];
  return own.length ? own : [routes.find((route) => route.useful) ?? routes[0]].filter(Boolean);
}

/**
 * Asks which of all a pile's moves to make, for those who cannot drag.
 * @param {string} pile
 */
export function choosePlace(pile) {
  wish(({ scene }) => {
    const routes = routesFrom(scene, pile).filter((route) => route.card !== null);
    if (routes.length) pose(routes);
    else refuse(pile, scene.piles[pile].stuck ?? scene.piles[pile].refusal);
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
    if (!scene.piles[source].ids.includes(card)) return true;
    const routes = routesFrom(scene, source).filter((route) => route.card === card);
    for (const pile of under) {
      const route = routes.find(({ targets }) => targets.includes(pile));
      if (route) return game.choose(route.move);
    }
    if (under.length) refuse(source, scene.piles[source].stuck ?? scene.piles[under[0]].refusal);
    return true;
  });
}

/**
 * @param {string} pile
 * @param {string} reason
 */
export function refuse(pile, reason) {
  shake(pile);
  sound("refusal");
  showBubble(pileButtons[pile], reason);
}

/** @param {Route[]} routes */
function pose(routes) {
  question = routes;
  const { source, targets } = routes[0];
  const ends = routes.map((route) => places[route.targets[0]]);
  const isOfSets = ends.length > 1 && ends.every(({ kind }) => kind === "foundation");
  const wording = isOfSets ? "choose" : "choose_place";
  const card = shown(faceOf(game.scene, routes[0]));
  lightTargets(routes);
  const heard = say(`spoken.${wording}`, {
    card,
    places: ends.map(({ label }) => label).join(", "),
  });
  showBubble(pileButtons[source], say(wording, { card }), { heard, stays: true });
  if (document.activeElement?.matches(".pile:focus-visible")) pileButtons[targets[0]].focus();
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
