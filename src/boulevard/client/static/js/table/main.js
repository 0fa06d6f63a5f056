// Makes the table playable.

import { appStarted, onAppNews, postponeUpdatesWhile } from "../app/lifecycle.js";
import { onSettingsChanged } from "../device/settings.js";
import { onKeepingChanged } from "../device/status.js";
import { all, byId } from "../page.js";
import { say } from "../words.js";
import { prepareDeals } from "./candidates.js";
import { watchButtons } from "./commands.js";
import { arrive } from "./dealing.js";
import { describeEnding } from "./ending.js";
import { followChanges } from "./following.js";
import { saveClock } from "./game.js";
import { watchKeys } from "./keys.js";
import { question } from "./moves.js";
import { placeBubble, showAppNews, showKeeping, showNotice } from "./notices.js";
import { loadExtras, loadLessons } from "./on-demand.js";
import { table } from "./piles.js";
import { letGo, watchPointer } from "./pointer.js";
import { refit, replay, runClock, showControls, showTime } from "./screen.js";

/** It has all arrived by then, and a browser that stamps events wrongly must not lose more. */
const EARLY_INPUT_MS = 1000;
const RETRY_MS = 3000;

onKeepingChanged(showKeeping);
onAppNews(showAppNews);
// A phone moves a tap to the nearest thing that listens, which must not be a card above a message.
byId("messages").addEventListener("click", () => {});
new ResizeObserver(() => {
  letGo();
  refit();
  placeBubble();
}).observe(table);

followChanges(new Promise((started) => begin().then(startPlay).then(started, explainFailure)));

async function begin() {
  const lesson = new URLSearchParams(location.search).get("lesson");
  if (lesson === null) return arrive();
  const lessons = await loadLessons();
  if (lessons) return lessons.arriveAtLesson(lesson);
  await arrive();
  showNotice(say("table.not_loaded"), {}, { stays: true });
}

/** @param {unknown} error */
function explainFailure(error) {
  console.error(error);
  table.setAttribute("aria-busy", "false");
  showNotice(say("table.not_started"), {}, { stays: true });
}

/** Input that was held up by the engine's start was aimed at cards that lay face down. */
function dropEarlyInput() {
  const [shownAt, signal] = [performance.now(), AbortSignal.timeout(EARLY_INPUT_MS)];
  let isEarly = true;
  const drop = (/** @type {Event} */ event) => {
    isEarly &&= event.timeStamp < shownAt; // Input comes in order.
    if (isEarly) event.stopPropagation();
  };
  for (const type of ["pointerdown", "click", "keydown"]) {
    addEventListener(type, drop, { capture: true, signal });
  }
}

function startPlay() {
  dropEarlyInput();
  watchPointer();
  watchKeys();
  watchButtons();
  onSettingsChanged(() => {
    letGo();
    refit();
    showControls();
    describeEnding();
  });
  byId("paused").addEventListener("close", runClock);
  setInterval(showTime, 200);
  document.addEventListener("visibilitychange", () => {
    runClock();
    if (document.hidden) saveClock();
  });
  for (const control of all("[inert]")) control.inert = false;
  table.setAttribute("aria-busy", "false");
  performance.mark("playable");
  postponeUpdatesWhile(() => replay !== null || question.length > 0);
  bringExtras().then(prepareDeals).then(appStarted);
}

/** It tries until they come, since a link's challenge or replay is not shown without them. */
async function bringExtras() {
  if (!(await loadExtras())) setTimeout(bringExtras, RETRY_MS);
}
