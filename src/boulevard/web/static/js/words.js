// Sentences come from the server's text folder; this fills them in.

import { start } from "./page.js";

/** @type {Record<string, string>} */
const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string} key A dotted path, such as "suits.C". */
export function word(key) {
  /** @type {Words | string} */
  let found = start.words;
  for (const part of key.split(".")) found = /** @type {Words} */ (found)[part];
  return String(found);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return word(`client.${key}`).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} card */
export function shown(card) {
  return card[0].replace("T", "10") + SIGNS[card[1]];
}

/** @param {string} card */
export function spoken(card) {
  return say("card", { rank: word(`ranks.${card[0]}`), suit: word(`suits.${card[1]}`) });
}

/**
 * Screen readers say "black club suit", or nothing, for a suit sign.
 * @param {string} sentence
 */
export function spellOutCards(sentence) {
  return sentence.replace(/(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, sign) => {
    const suit = Object.keys(SIGNS).find((letter) => SIGNS[letter] === sign);
    return spoken(rank.replace("10", "T") + suit);
  });
}

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`;
  return `${lead}:${pad(seconds)}`;
}

/** @param {string} day Such as "2027-01-02". */
export function showDay(day) {
  return new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });
}
