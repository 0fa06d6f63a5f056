// The panel that lists, for a game with every card on show, the piles too tight to read.

import { all, byId, layout, make, picture } from "./page.js";
import { say, spoken } from "./words.js";

/** @typedef {import("./game.js").Game} Game */

const panel = byId("card-lists");
const [button] = all('[data-command="every-card"]');

/** @param {Game} game */
export function offerCardLists(game) {
  button.hidden = panel.hidden = !game.opening.open;
  button.ariaExpanded = String(!panel.hidden);
}

/** @param {Game} game */
export function toggleCardLists(game) {
  panel.hidden = !panel.hidden;
  button.ariaExpanded = String(!panel.hidden);
  drawCardLists(game.scene);
}

/** @param {Scene} scene */
export function drawCardLists(scene) {
  if (panel.hidden) return;
  const lists = [...layout.piles].reverse().flatMap(({ name, kind, label }) => {
    const { faces } = scene.piles[name];
    if (kind === "foundation" || kind === "slot" || !faces.length) return [];
    const cards = [...faces].reverse().map((face) => {
      const name = make("span", "unseen", spoken(face));
      return make("li", "", picture(`small-${face}`, "mini"), name);
    });
    return [make("h2", "", say("top_first", { pile: label })), make("ol", "", ...cards)];
  });
  panel.replaceChildren(...lists);
}
