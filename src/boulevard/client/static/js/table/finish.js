// Finding the finish that scores most takes a search, so the worker does it before the tap.

import { runInWorker } from "../worker.js";
import { game } from "./game.js";
import { whileShown } from "./shown.js";

/** @type {{saved: SavedGame, moves: string} | undefined} */
let found;

export function prepareFinish() {
  const { saved, view } = game;
  if (view.score === null) return;
  runInWorker("call", ["table.finishing_moves", saved], whileShown()).then(
    (/** @type {string} */ moves) => {
      found = { saved, moves };
    },
    () => {}, // The tap then searches for itself.
  );
}

/** The moves that finish the game on the table, if they are known by now. */
export function preparedFinish() {
  const { origin, log } = game.saved;
  return found?.saved.origin === origin && found.saved.log === log ? found.moves : "";
}
