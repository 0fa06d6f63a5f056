// Asking the solver: hints, "can I still win?", rewind, "Show me" and the review.

import { byId } from "../page.js";
import { ask, Problem, pauseAfter } from "../server.js";
import { closeSheets } from "../sheets.js";
import { say } from "../words.js";
import { openFilm } from "./film.js";
import { game, wish } from "./hand.js";
import { pointOut } from "./marks.js";
import { hideNotice, showNotice } from "./notices.js";
import { routeOf } from "./scene.js";
import { settings } from "./settings.js";
import { announce, describeMove } from "./speech.js";

const FEEDBACK_AFTER_MS = 90;
const lamp = byId("lamp");

/** Names the game and the moment in it that the lamp speaks of. */
let lampMoment = "";
let lastChance = "";

function moment() {
  return `${game.opening.id} ${game.actions}`;
}

/**
 * Resolves to null if the game moves on first.
 * @param {string} question
 * @param {() => void} compiling Called if the answer must wait for the solver to be compiled.
 * @returns {Promise<Advice | null>}
 */
async function consult(question, compiling) {
  const asked = moment();
  const { opening, actions: revision } = game;
  await game.saved();
  for (let tries = 0; asked === moment(); await pauseAfter(1)) {
    const query = { question, revision, draft: opening.draft };
    const advice = await ask(`games/${opening.id}/advice`, query).catch((problem) => {
      if (problem.status === 409) game.refresh();
      if (asked === moment()) throw problem;
    });
    if (asked !== moment()) break;
    if (!advice.compiling) {
      if (advice.chance) light(advice.chance);
      return advice;
    }
    if (tries++ === 0) compiling();
  }
  return null;
}

/**
 * Asks once the moves already wished for are made, and shows that an answer is on its way.
 * @param {string} question
 * @param {(advice: Advice) => void} answered
 */
function request(question, answered) {
  closeSheets();
  wish(() => {
    const waitWith = (/** @type {string} */ key, isHeard = true) =>
      showNotice(say(key), {}, { stays: true, isHeard });
    const asked = moment();
    const think = () => asked === moment() && waitWith("advice.thinking", false);
    const thinking = setTimeout(think, FEEDBACK_AFTER_MS);
    const compiling = () => {
      clearTimeout(thinking);
      waitWith("advice.compiling");
    };
    consult(question, compiling)
      .finally(() => clearTimeout(thinking))
      .then(
        (advice) => advice && answered(advice),
        (problem) => showNotice(problem.message),
      );
    return true;
  });
}

/** @param {Advice} advice */
function tell({ chance }) {
  const offer = { yes: "show", no_longer: "rewind", never: "new", not_sure: "" }[chance];
  const isOffered = offer && game.scene.status !== "won";
  showNotice(say(`chance.${chance}`), isOffered ? { [offer]: say(`advice.${offer}`) } : {});
}

export function askVerdict() {
  request("verdict", tell);
}

export function hint() {
  if (settings.fair_hints && game.scene.status === "playing") return fairHint();
  request("hint", (advice) => {
    if (advice.move) showHint(advice.move, "advice.hint");
    else if (advice.chance === "not_sure") fairHint();
    else tell(advice);
  });
}

function fairHint() {
  request("fair-hint", ({ move }) =>
    move ? showHint(move, "advice.fair_hint") : showNotice(say("advice.no_hint")),
  );
}

/**
 * @param {string} move
 * @param {string} wording
 */
function showHint(move, wording) {
  pointOut(routeOf(game.scene, move));
  showNotice(say(wording, { move: describeMove(game.scene, move) }), {}, { stays: true });
}

export function showMe() {
  request("show", (advice) => (advice.film ? openFilm(advice.film, "show") : tell(advice)));
}

export function review() {
  request("review", (advice) => {
    if (advice.film) openFilm(advice.film, "review", advice.slip);
    if (advice.chance === "never" || advice.chance === "not_sure") tell(advice);
  });
}

export function rewind() {
  request("rewind", (advice) => {
    const { slip, chance } = advice;
    if (!slip) return chance === "yes" ? showNotice(say("advice.no_slip")) : tell(advice);
    hideNotice();
    game.leap(`rewind ${slip.after}`);
    wish(({ scene }) => {
      if (scene.moves !== slip.after) return true;
      pointOut(routeOf(scene, slip.better), routeOf(scene, slip.move));
      const moves = {
        move: describeMove(scene, slip.move),
        better: describeMove(scene, slip.better),
      };
      showNotice(say("advice.slip", moves), {}, { stays: true });
      return true;
    });
  });
}

/** @param {string} chance */
function light(chance) {
  lamp.dataset.chance = chance;
  byId("chance").textContent = say(`lamp.${chance}`);
  lampMoment = moment();
}

/** The lamp never shows an old answer: it goes out, or with the setting on, asks again. */
export async function keepVerdictFresh() {
  const isOwed = settings.verdicts && lamp.dataset.chance === "ask";
  if (lampMoment === moment() && !isOwed) return;
  light(settings.verdicts ? "wait" : "ask");
  if (!settings.verdicts) return;
  try {
    const advice = await consult("verdict", () => {});
    if (!advice || advice.chance === lastChance) return;
    lastChance = advice.chance;
    announce(say(`chance.${lastChance}`));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    light("ask");
  }
}
