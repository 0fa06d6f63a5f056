// Putting a game on the table: the first, a new one, or the one before.

import { byId, start } from "../page.js";
import { ask, Problem } from "../server.js";
import { closeSheets } from "../sheets.js";
import { say } from "../words.js";
import { keepVerdictFresh } from "./advice.js";
import { closeFilm } from "./film.js";
import { Game } from "./game.js";
import { dropWishes, game, grantWishes, takeUp } from "./hand.js";
import { showConnection, showNotice } from "./notices.js";
import { keep, leftovers } from "./outbox.js";
import { table } from "./piles.js";
import { showChange, showGame } from "./screen.js";
import { announce, describePlayable } from "./speech.js";

let isDealing = false;

/** @param {Opening} opening */
function putOnTable(opening) {
  const dealt = new Game(opening, {
    changed() {
      if (dealt !== game) return;
      showChange();
      grantWishes();
      keepVerdictFresh();
    },
    connected: showConnection,
    overruled(message) {
      dropWishes();
      showNotice(message);
    },
  });
  closeFilm();
  takeUp(dealt);
  showGame();
  keepVerdictFresh();
}

/**
 * @param {string} path
 * @param {object} body
 */
async function fetchGame(path, body) {
  if (isDealing) return;
  isDealing = true;
  table.ariaBusy = "true";
  try {
    await game.saved();
    const opening = await ask(path, body);
    closeSheets();
    putOnTable(opening);
    announce(`${say("deal", { deal: opening.deal })}. ${describePlayable(game.scene)}`);
    // A link to the old deal must not bring it back on reload.
    history.replaceState(null, "", location.pathname);
    if (game.untouched && opening.previous) showNotice(say("dealt"), { "go-back": say("go_back") });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (byId("new", HTMLDialogElement).open) {
      byId("new-problem").textContent = problem.message;
    } else {
      closeSheets();
      showNotice(problem.message);
    }
  } finally {
    isDealing = false;
    grantWishes();
  }
}

/** @param {{level?: string | null, day?: string, deal?: string | number, open?: boolean}} wanted */
export function deal(wanted) {
  fetchGame("games", { game: game.opening.game, ...wanted });
}

export function dealAgain() {
  deal({ deal: game.opening.deal, open: game.opening.open });
}

export function goBack() {
  fetchGame(`games/${game.opening.previous}/resume`, {});
}

export function dealFirstGame() {
  putOnTable(start.opening);
  for (const [id, unsent] of leftovers()) {
    if (id === game.opening.id) game.recover(unsent);
    else sendLeftover(id, unsent);
  }
  grantWishes();
}

/**
 * @param {string} id
 * @param {Unsent} unsent
 */
async function sendLeftover(id, unsent) {
  try {
    await ask(`games/${id}/actions`, unsent);
  } catch (problem) {
    if (problem instanceof Problem && problem.mayPass) return;
  }
  keep(id, { ...unsent, actions: [] });
}
