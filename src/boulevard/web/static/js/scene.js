// Scenes, and questions about them.

import { layout } from "./page.js";

/**
 * @param {Prospects} outlook
 * @param {number} index
 * @returns {Scene}
 */
export function sceneOf(outlook, index) {
  const prospect = outlook.prospects[index];
  const position = outlook.positions[prospect.position];
  const piles = layout.piles.map(({ name }, n) => [name, outlook.piles[position.piles[n]]]);
  return { ...prospect, ...position, piles: Object.fromEntries(piles) };
}

/** @param {Pile} pile */
export function topFace(pile) {
  return pile.faces.at(-1);
}

/**
 * The face of the card at `index`, if the player may see it.
 * @param {Pile} pile
 * @param {number} index
 * @returns {string | undefined}
 */
export function faceAt(pile, index) {
  return pile.faces[index - (pile.ids.length - pile.faces.length)];
}

/**
 * @param {Scene} scene
 * @param {string} source
 */
export function routesFrom(scene, source) {
  return scene.routes.filter((route) => route.source === source);
}

/**
 * The moves of cards that are worth pointing out.
 * @param {Scene} scene
 */
export function usefulPlays(scene) {
  return scene.routes.filter((route) => route.useful && route.card !== null);
}

/**
 * The piles that those moves start from.
 * @param {Scene} scene
 */
export function playable(scene) {
  return [...new Set(usefulPlays(scene).map((route) => route.source))];
}

/**
 * The face of the card that a move picks up.
 * @param {Scene} scene
 * @param {Route} route
 */
export function faceOf(scene, { source, card }) {
  const pile = scene.piles[source];
  return faceAt(pile, pile.ids.indexOf(card ?? -1)) ?? "";
}

/**
 * The cards that lie on another pile than they did.
 * @param {Scene} before
 * @param {Scene} after
 */
export function journeys(before, after) {
  /** @type {Map<number, string>} */
  const was = new Map();
  for (const [name, { ids }] of Object.entries(before.piles)) {
    for (const id of ids) was.set(id, name);
  }
  return Object.entries(after.piles).flatMap(([to, pile]) =>
    pile.ids
      .map((id, index) => ({ id, from: was.get(id) ?? to, to, face: faceAt(pile, index) }))
      .filter(({ from }) => from !== to),
  );
}

/**
 * @param {Scene} scene
 * @param {string} move
 */
export function routeOf(scene, move) {
  return scene.routes.find((route) => route.move === move);
}
