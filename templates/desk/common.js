// What every page of the desk does: its forms, its times, the search, and the progress of publishing.

import { explain, post, reload } from "#desk/api.js";
import { sayLastMark } from "#desk/quick.js";
import { ask, byId } from "#widgets/messages.js";

const POLL_EVERY = 400;

// A page's modules run together, once the last has arrived, so no control is ever live without its listener.
byId("controls", HTMLFieldSetElement).disabled = false;
byId("loading", HTMLElement).remove();
sayLastMark();

for (const form of document.querySelectorAll("form")) {
  if (!form.dataset.post) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { post: path = "", then, confirm } = form.dataset;
    if (form.ariaBusy || (confirm && !(await ask(confirm, [], "Yes")))) return;
    form.ariaBusy = "true";
    try {
      await post(path, Object.fromEntries(new FormData(form)));
      if (then) location.assign(then);
      else reload();
    } catch (error) {
      form.ariaBusy = null;
      explain(error);
    }
  });
}

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

// A page that the browser kept for its Back button shows marks that may have changed.
addEventListener("pageshow", (event) => event.persisted && reload());
// So do fields that it fills in again on a page that it did not keep.
for (const field of document.querySelectorAll("input, textarea, select")) field.setAttribute("autocomplete", "off");

const search = document.getElementById("search");
const onlyWaiting = document.getElementById("only-waiting");
if (search instanceof HTMLInputElement && onlyWaiting instanceof HTMLInputElement) {
  const plain = (/** @type {string} */ text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();
  const filter = () => {
    for (const row of document.querySelectorAll("#students tbody tr")) {
      const isNamed = plain(row.firstElementChild?.textContent ?? "").includes(plain(search.value));
      row.toggleAttribute("hidden", !isNamed || (onlyWaiting.checked && !row.hasAttribute("data-waiting")));
    }
  };
  search.addEventListener("input", filter);
  onlyWaiting.addEventListener("input", filter);
}

const copy = document.getElementById("copy");
if (copy instanceof HTMLInputElement) {
  copy.addEventListener("change", () => {
    const file = copy.files?.[0];
    const query = new URLSearchParams({ student: copy.dataset.student ?? "", name: file?.name ?? "" });
    if (file) post(`copy?${query}`, file).then(reload, explain);
    copy.value = "";
  });
}

/** @param {HTMLProgressElement} bar */
async function follow(bar) {
  const { isRunning, step, done, total } = await (await fetch("progress")).json();
  if (!isRunning) return reload();
  if (total) Object.assign(bar, { max: total, value: done });
  document.getElementById("step")?.replaceChildren(total ? `${step}: ${done} of ${total}` : step);
  setTimeout(() => follow(bar), POLL_EVERY);
}

const bar = document.getElementById("progress");
if (bar instanceof HTMLProgressElement) follow(bar);
