// Starts a page away from the table. A form names its job in data-job.

import { watchContactForm } from "../contact.js";
import { daysAgo, tellDailyLinksTheDate } from "../days.js";
import { watchForm } from "../forms.js";
import { all, byId, tintBrowser } from "../page.js";
import { openSheet } from "../sheets.js";
import { showDay } from "../words.js";
import { JOBS } from "./jobs.js";

for (const form of /** @type {HTMLFormElement[]} */ (all("[data-job]"))) {
  watchForm(form, JOBS[form.dataset.job ?? ""]);
}
watchContactForm();
tellDailyLinksTheDate();
tintBrowser();
byId("write").addEventListener("click", () => openSheet("contact"));

for (const time of /** @type {HTMLTimeElement[]} */ (all("time"))) {
  const { dateTime } = time;
  time.textContent = dateTime.includes("T")
    ? new Date(dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })
    : showDay(dateTime);
}

for (const button of all("#choose-file")) {
  const file = byId("file", HTMLInputElement);
  button.addEventListener("click", () => file.click());
  file.addEventListener("change", () => file.form?.requestSubmit());
}

if (all("#daily").some(({ dataset }) => dataset.today !== daysAgo())) {
  const address = new URL(location.href);
  address.searchParams.set("today", daysAgo());
  location.replace(address);
}
