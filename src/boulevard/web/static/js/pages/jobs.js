// What the pages' forms do.

import { copy } from "../clipboard.js";
import { byId, make } from "../page.js";
import { ask, Problem, request } from "../server.js";
import { say } from "../words.js";

/** @param {string} text */
async function copied(text) {
  return (await copy(text)) ? say("copied") : "";
}

/** @param {string} address */
function goTo(address) {
  location.assign(address);
  return "";
}

async function exportFile() {
  const link = make("a", "");
  link.href = URL.createObjectURL(await request("export", (reply) => reply.blob()));
  link.download = "boulevard.json";
  link.click();
  return "";
}

async function importFile() {
  const field = byId("file", HTMLInputElement);
  const [file] = field.files ?? [];
  const largest = Number(field.dataset.largest);
  if (!file) return "";
  field.value = ""; // So that choosing the same file again is a change.
  if (file.size > largest) throw new Problem(413, say("large_file", { limit: largest / 2 ** 20 }));
  const options = { method: "POST", body: file };
  return (await request("import", (reply) => reply.json(), options)).message;
}

/** @type {Record<string, import("../forms.js").Job>} */
export const JOBS = {
  async "past-game"(choice, { dataset: { id, game, deal, open } }) {
    if (choice === "again") {
      await ask("games", { game, deal, open: open === "true" });
      return goTo(`/${game}`);
    }
    const { link } = await ask(`games/${id}/link`, {});
    return choice === "replay" ? goTo(link) : copied(location.origin + link);
  },
  "copy-result": () => copied(byId("result").textContent),
  async name(choice) {
    const name = byId("name", HTMLInputElement).value;
    await ask("name", { name }, choice === "leave" ? "DELETE" : "PUT");
    location.reload();
    return "";
  },
  async "make-link"(choice) {
    const field = byId("transfer-link", HTMLInputElement);
    if (choice === "copy") return copied(field.value);
    const { link, qr } = await ask("transfers", {});
    field.value = link;
    byId("qr").innerHTML = qr; // A drawing of squares, with nobody's text in it.
    byId("offer").hidden = false;
    field.select();
    field.focus();
    return "";
  },
  async "accept-link"() {
    await ask("transfers/accept", { code: location.hash.slice(1) });
    location.replace("/");
    return "";
  },
  async unlink() {
    await ask("device", {}, "DELETE");
    return goTo("/");
  },
  file: (choice) => (choice === "export" ? exportFile() : importFile()),
  async delete(_, form) {
    const { message } = await ask("player", {}, "DELETE");
    localStorage.clear();
    sessionStorage.clear();
    form.reset();
    return message;
  },
};
