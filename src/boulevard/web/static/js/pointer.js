// Taps and drags, by mouse, finger or pen.

import { glide, pickUp } from "./cards.js";
import { cancelQuestion, drop, game, question, tap } from "./hand.js";
import { places } from "./page.js";
import { cardWidth, lightTargets, pileButtons, table } from "./piles.js";
import { routesFrom } from "./scene.js";

const DOUBLE_CLICK_MS = 180;
const DRAG_FROM_PX = 8;
/** A card let go within this many card widths of where it lay was a wobbly tap. */
const WOBBLE = 0.45;

/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {string} pile
 * @property {number} [id] The card that can be dragged.
 * @property {HTMLElement} [dragged]
 */

/** @type {Press | null} */
let press = null;
let lastTap = { pile: "", at: 0 };
let lastLift = Number.NEGATIVE_INFINITY;

/** @param {Event} event */
function pileOf(event) {
  return /** @type {Element} */ (event.target).closest("[data-pile]")?.getAttribute("data-pile");
}

/** @param {PointerEvent} down */
function pressed(down) {
  const pile = pileOf(down);
  if (down.button !== 0) return;
  if (!pile) return cancelQuestion();
  // Two thumbs drumming on the stock overlap, and each of their taps counts.
  if (press && !press.dragged && press.down.pointerId !== down.pointerId) tapped(press);
  letGo();
  const canDrag = pile !== "stock" && places[pile].kind !== "foundation";
  press = { down, pile, id: canDrag ? game.scene.piles[pile].ids.at(-1) : undefined };
  pileButtons[pile].setPointerCapture(down.pointerId);
}

/** @param {PointerEvent} event */
function moved(event) {
  if (press?.down.pointerId !== event.pointerId || press.id === undefined) return;
  const [x, y] = travel(press, event);
  if (!press.dragged) {
    if (Math.hypot(x, y) < DRAG_FROM_PX || !isStillThere(press)) return;
    press.dragged = pickUp(press.id);
    lightTargets(routesFrom(game.scene, press.pile));
  }
  if (press.dragged) press.dragged.style.translate = `${x}px ${y}px`;
}

/** @param {PointerEvent} event */
function lifted(event) {
  lastLift = event.timeStamp;
  if (press?.down.pointerId !== event.pointerId) return;
  const { dragged, pile, id } = press;
  if (dragged && id !== undefined && Math.hypot(...travel(press, event)) > cardWidth * WOBBLE) {
    drop(pile, id, pilesUnder(dragged, pile));
  } else if (isStillThere(press)) {
    tapped(press);
  }
  letGo();
}

/** @param {Press} press */
function tapped({ pile, down }) {
  const isDouble = pile === lastTap.pile && down.timeStamp - lastTap.at < DOUBLE_CLICK_MS;
  if (isDouble && pile !== "stock") return;
  lastTap = { pile, at: down.timeStamp };
  tap(pile);
}

/** Ends the press; a card still in the air goes home. */
export function letGo() {
  const card = press?.dragged;
  press = null;
  if (!card) return;
  if (card.classList.contains("dragged")) glide(card, card.getBoundingClientRect());
  lightTargets(question);
}

/** @param {Press} press */
function isStillThere({ pile, id }) {
  return id === undefined || game.scene.piles[pile].ids.at(-1) === id;
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function travel({ down }, event) {
  return [event.clientX - down.clientX, event.clientY - down.clientY];
}

/**
 * @param {HTMLElement} card
 * @param {string} source
 */
function pilesUnder(card, source) {
  const a = card.getBoundingClientRect();
  const covered = Object.entries(pileButtons).map(([name, button]) => {
    const b = button.getBoundingClientRect();
    const width = Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
    const height = Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    return { name, share: (width * height) / (a.width * a.height) };
  });
  return covered
    .filter(({ name, share }) => name !== source && share > 0.1)
    .sort((one, other) => other.share - one.share)
    .map(({ name }) => name);
}

export function watchPointer() {
  table.addEventListener("pointerdown", pressed);
  addEventListener("pointermove", moved);
  addEventListener("pointerup", lifted);
  addEventListener("pointercancel", letGo);
  // Keys and screen readers click without pointing. A pointer's click has been handled already.
  table.addEventListener("click", (event) => {
    const pile = pileOf(event);
    if (pile && (event.detail === 0 || event.timeStamp - lastLift > 700)) tap(pile);
  });
}
