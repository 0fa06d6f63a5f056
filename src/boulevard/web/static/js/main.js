// Starts the page.

import { watchButtons } from "./commands.js";
import { dealFirstGame } from "./dealer.js";
import { watchFilmControls } from "./film.js";
import { game } from "./hand.js";
import { watchKeys } from "./keys.js";
import { watchNewGameSheet } from "./new-game.js";
import { placeBubble, showNotice } from "./notices.js";
import { start } from "./page.js";
import { table } from "./piles.js";
import { letGo, watchPointer } from "./pointer.js";
import { refit, runClock, showControls, showTime } from "./screen.js";
import { watchSettings } from "./settings.js";
import { say } from "./words.js";

dealFirstGame();
watchPointer();
watchKeys();
watchButtons();
watchNewGameSheet();
watchSettings(() => {
  showControls();
  game.refresh();
});
watchFilmControls();
setInterval(showTime, 200);

new ResizeObserver(() => {
  letGo();
  refit();
  placeBubble();
}).observe(table);

document.addEventListener("visibilitychange", () => {
  runClock();
  if (document.hidden) game.sendNow();
  else game.refresh();
});
addEventListener("focus", () => game.refresh());

if (start.newcomer) showNotice(say("tip"), { how: say("how") });
