// What the buttons and keys do. A button names its command in data-command.

import { closeSheets, openSheet } from "../sheets.js";
import { say } from "../words.js";
import { offers } from "./candidates.js";
import { toggleCardLists } from "./card-lists.js";
import { goBack } from "./dealing.js";
import { game, isLesson } from "./game.js";
import { markLessonsDone } from "./lessons.js";
import { act, choosePlace, refuse } from "./moves.js";
import { showNotice } from "./notices.js";
import { extras, loadExtras, loadLessons } from "./on-demand.js";
import { pileButtons } from "./piles.js";
import { replay, runClock } from "./screen.js";
import { announce, describePlayable } from "./speech.js";
import { playable, stock } from "./view.js";

/** @type {Record<string, () => void>} The rest are in extras.js. */
const COMMANDS = {
  undo: () => (!game.saved.log && offers.previous ? goBack() : act("undo", announce)),
  redo: () => act("redo", announce),
  "deal-on": () => act("deal-on", (reason) => refuse(stock, reason)),
  restart() {
    closeSheets();
    if (game.view.moves) act("restart");
    if (game.can_undo && !game.view.moves && !isLesson())
      showNotice(say("table.restarted"), { undo: say("table.undo") });
  },
  finish: () => act(extras?.preparedFinish() || "finish", announce),
  "go-back": goBack,
  "next-playable"() {
    const piles = playable(game.view);
    const here = piles.indexOf(document.activeElement?.getAttribute("data-pile") ?? "");
    const next = pileButtons[piles[(here + 1) % piles.length]];
    if (next && next !== document.activeElement) next.focus();
    else announce(describePlayable(game.view));
  },
  "choose-place"() {
    const pile = document.activeElement?.getAttribute("data-pile");
    if (pile) choosePlace(pile);
  },
  "every-card": toggleCardLists,
  games: () => openSheet("games"),
  menu: () => openSheet("menu"),
  how() {
    markLessonsDone();
    openSheet("how");
  },
  keys: () => openSheet("keys"),
  pause() {
    openSheet("paused");
    runClock();
  },
};

/** @param {string} command */
export async function run(command) {
  if (command !== "play-from-here") replay?.close();
  if (command.startsWith("lesson-")) {
    const lessons = await loadLessons();
    if (lessons) return lessons.runInLesson(command.replace("lesson-", ""));
  } else {
    // With no waiting once they are here, since Safari copies text only during the tap.
    const commands = command in COMMANDS ? COMMANDS : (extras ?? (await loadExtras()))?.COMMANDS;
    if (commands) return commands[command]();
  }
  closeSheets();
  showNotice(say("table.not_loaded"));
}

export function watchButtons() {
  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("[data-command]");
    if (button) run(button.getAttribute("data-command") ?? "");
  });
}
