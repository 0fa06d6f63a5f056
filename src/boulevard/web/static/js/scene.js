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
 * The piles whose top card can be played.
 * @param {Scene} scene
 */
export function playable(scene) {
  const plays = scene.routes.filter((route) => route.card !== null);
  return [...new Set(plays.map((route) => route.source))];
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
