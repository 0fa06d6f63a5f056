// Keeps everything on screen in step with the game on the table.

import { drawCardLists, offerCardLists } from "./card-lists.js";
import { dealCards, drawCards } from "./cards.js";
import { showEnding } from "./ending.js";
import { dropQuestion, game } from "./hand.js";
import { all, byId } from "./page.js";
import { fitPiles, labelPiles, table } from "./piles.js";
import { journeys } from "./scene.js";
import { settings } from "./settings.js";
import { announce, describeChange } from "./speech.js";
import { duration, say, word } from "./words.js";

export function showGame() {
  const { deal, level, previous } = game.opening;
  const name = say("deal", { deal });
  byId("deal").textContent = level ? `${word(`levels.${level}.name`)} · ${name}` : name;
  for (const button of all('.item[data-command="go-back"]')) button.hidden = !previous;
  offerCardLists(game);
  fitPiles();
  dealCards(game.scene);
  showScene();
  showEnding(game, false);
}

/** @param {Scene} before */
export function showChange(before) {
  const { scene } = game;
  // Most replies only confirm what is on screen already.
  if (before.moves === scene.moves && !journeys(before, scene).length) {
    showControls();
    runClock();
    return;
  }
  dropQuestion();
  const setOff = drawCards(scene, before);
  showScene();
  announce(describeChange(before, scene));
  setOff(); // Last, because it measures the page, which is then laid out only once.
  showEnding(game, true);
}

export function refit() {
  fitPiles();
  drawCards(game.scene);
}

function showScene() {
  const { scene } = game;
  labelPiles(scene);
  drawCardLists(game);
  table.dataset.status = scene.status;
  table.dataset.moves = byId("moves").textContent = String(scene.moves);
  showControls();
  runClock();
}

export function showControls() {
  const { scene, opening, untouched } = game;
  table.classList.toggle("marks", settings.marks);
  const can = {
    undo: "undo" in scene.choices || (untouched && opening.previous),
    redo: "redo" in scene.choices,
    "deal-on": "deal-on" in scene.choices,
    restart: scene.moves > 0,
  };
  // Not `disabled`, which would throw a keyboard player's focus off the button.
  for (const [command, isOn] of Object.entries(can)) {
    for (const button of all(`:is(.tool, .item)[data-command="${command}"]`)) {
      button.ariaDisabled = String(!isOn);
    }
  }
}

export function runClock() {
  const { scene, clock, blind } = game;
  clock.run(scene.status === "playing" && scene.moves > 0 && !blind && !document.hidden);
  showTime();
}

export function showTime() {
  const time = duration(game.playedMs);
  if (byId("time").textContent !== time) byId("time").textContent = time;
}
