// Sends stacks to the desk, one after another, and follows their sorting.

import { post, Refusal, reload, warnBeforeLeaving } from "#desk/api.js";
import { make, setText } from "#widgets/dom.js";
import { byId } from "#widgets/messages.js";

// In milliseconds.
const LOOK_AGAIN = 2500;
// What was refused stays on the page while it loads again and again.
const REFUSED = "refused stacks";
let isSending = false;

/** @param {HTMLInputElement} input */
export function offerUpload(input) {
  input.addEventListener("change", () => upload([...(input.files ?? [])]));
  warnBeforeLeaving(() => isSending);
  /** @type {string[]} */
  const refusals = JSON.parse(sessionStorage.getItem(REFUSED) ?? "[]");
  const list = byId("refused", HTMLElement);
  list.append(...refusals.map((text) => make("li", {}, text)));
  list.hidden = !refusals.length;
  const isBusy = () => isSending || document.activeElement?.matches("input, select");
  if (document.getElementById("still-sorting")) setInterval(() => isBusy() || reload(), LOOK_AGAIN);
  else sessionStorage.removeItem(REFUSED);
}

/** @param {File[]} files */
async function upload(files) {
  const refusals = [];
  isSending = true;
  for (const [index, file] of files.entries()) {
    setText(byId("uploading", HTMLElement), `Sending ${file.name} (${index + 1} of ${files.length})…`);
    try {
      await post(`stack?${new URLSearchParams({ name: file.name })}`, file);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(`${file.name} was not added. ${error.message}`);
    }
  }
  sessionStorage.setItem(REFUSED, JSON.stringify(refusals));
  reload();
}
