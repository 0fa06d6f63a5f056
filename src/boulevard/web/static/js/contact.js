// The contact form. What is typed outlasts a failed send, a closed sheet and a reload.

import { watchForm } from "./forms.js";
import { byId } from "./page.js";
import { ask, Problem } from "./server.js";
import { say } from "./words.js";

const KEY = "unsent-message";

/** @param {() => Promise<object>} attachment */
export function watchContactForm(attachment = async () => ({})) {
  const form = byId("letter", HTMLFormElement);
  const text = byId("letter-text", HTMLTextAreaElement);
  const replyTo = byId("letter-reply", HTMLInputElement);
  stash((kept) => {
    text.value ||= kept.getItem(KEY) ?? "";
  });
  text.addEventListener("input", () => stash((kept) => kept.setItem(KEY, text.value)));
  watchForm(form, async () => {
    // The server would say so too, but a browser will not send a very long one.
    const [length, limit] = [[...text.value.trim()].length, Number(text.dataset.limit)];
    if (length > limit) throw new Problem(400, say("long_message", { length, limit }));
    const letter = { text: text.value, replyTo: replyTo.value, ...(await attachment()) };
    const { message } = await ask("messages", letter);
    text.value = "";
    stash((kept) => kept.removeItem(KEY));
    return message;
  });
}

/** @param {(kept: Storage) => void} use */
function stash(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage is full or switched off. The open page still holds the text.
  }
}
