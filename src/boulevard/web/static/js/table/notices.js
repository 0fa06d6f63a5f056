// Short messages: a bubble at a pile, a notice at the top, and the state of the connection.

import { byId, make } from "../page.js";
import { say } from "../words.js";
import { announce } from "./speech.js";

const bubble = byId("bubble");
const notice = byId("notice");
const connection = byId("connection");
const timers = { bubble: 0, notice: 0 };
let pointing = { anchor: bubble, stays: false };

/**
 * @param {HTMLElement} anchor
 * @param {string} message
 */
export function showBubble(anchor, message, { heard = message, stays = false } = {}) {
  bubble.textContent = message;
  bubble.hidden = false;
  pointing = { anchor, stays };
  placeBubble();
  announce(heard);
  clearTimeout(timers.bubble);
  if (!stays) timers.bubble = setTimeout(hideBubble, 4000);
}

/** Puts the bubble beside its pile, wherever that now lies. */
export function placeBubble() {
  if (bubble.hidden) return;
  const { anchor, stays } = pointing;
  const at = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.min(at.left + (at.width - width) / 2, innerWidth - width - 6);
  // A question must not cover the foundations, which lie above and hold its answer.
  const below = stays ? at.bottom + height + 10 < innerHeight : at.top < height + 10;
  bubble.style.left = `${Math.max(6, left)}px`;
  bubble.style.top = `${below ? at.bottom + 8 : at.top - height - 8}px`;
}

export function hideBubble() {
  bubble.hidden = true;
}

/**
 * A notice with buttons stays until the next action; one without fades, unless told to stay.
 * @param {string} message
 * @param {Record<string, string>} buttons Each command's label.
 */
export function showNotice(message, buttons = {}, { stays = false, isHeard = true } = {}) {
  const offers = Object.entries(buttons).map(([command, label]) => {
    const button = make("button", "link", label);
    button.dataset.command = command;
    return button;
  });
  notice.replaceChildren(make("span", "", message), ...offers);
  notice.hidden = false;
  if (isHeard) announce([message, ...Object.values(buttons)].join(" "));
  clearTimeout(timers.notice);
  if (!offers.length && !stays) timers.notice = setTimeout(hideNotice, 4000);
}

export function hideNotice() {
  notice.hidden = true;
}

/** @param {import("../server.js").Problem | null} problem */
export function showConnection(problem) {
  connection.hidden = !problem;
  if (!problem) return showNotice(say("saved"));
  const passing = say(problem.status ? "not_saved" : "offline");
  const message = problem.mayPass ? passing : problem.message;
  if (connection.textContent !== message) connection.textContent = message;
}
