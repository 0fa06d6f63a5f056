// The player's settings: applied at once, and saved behind the scenes.

import { all, start } from "./page.js";
import { ask, Problem, pauseAfter } from "./server.js";

export const settings = start.settings;

/** @param {() => void} changed */
export function watchSettings(changed) {
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-setting]"))) {
    const name = /** @type {keyof Settings} */ (box.dataset.setting);
    box.checked = Boolean(settings[name]); // Firefox restores a box's old state on reload.
    box.addEventListener("change", () => {
      changeSetting(name, box.checked);
      changed();
    });
  }
}

let saving = Promise.resolve();

/**
 * Changes are saved one at a time, so that the last is the one that stays.
 * @param {keyof Settings} name
 * @param {boolean} value
 */
export function changeSetting(name, value) {
  settings[name] = value;
  saving = saving.then(async () => {
    for (let failures = 0; ; await pauseAfter(failures++)) {
      try {
        return await ask("settings", { [name]: settings[name] }, "PATCH");
      } catch (problem) {
        if (!(problem instanceof Problem && problem.mayPass)) return;
      }
    }
  });
}
