// The page for one answer: the work, the marking beside it, and the keys that go on to the next.

/** @import { Answer } from "#desk/types.js" */

import "#desk/common.js";
import { Marking } from "#desk/marking.js";
import { Pins } from "#desk/pins.js";
import { typesetProse } from "#desk/prose.js";
import { QuickMarks } from "#desk/quick.js";
import { showScan } from "#desk/scans.js";
import { ScriptView } from "#desk/script.js";
import { byId, say } from "#widgets/messages.js";

/** @type {Answer} */
export const answer = JSON.parse(byId("answer", HTMLScriptElement).text);
// In milliseconds.
const WORD_GAP = 1500;
// The id of the control that each key presses.
const CONTROLS = new Map([
  ["n", "next"],
  ["b", "back"],
  ["k", "keep"],
  ["a", "keep-all"],
  ["=", "all-right"],
  ["0", "no-marks"],
  [" ", "whole-page"],
  ["e", "to-extra"],
]);
let lastStrayKey = -Infinity;
const marking = new Marking(answer);
const next = byId("next", HTMLAnchorElement);
const pins = answer.script && new Pins(answer, new ScriptView(answer.script));
if (answer.script) new QuickMarks(answer, marking);

/** @param {() => void} leave */
async function onceKept(leave) {
  if (await marking.keep()) leave();
}

for (const link of document.querySelectorAll("a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onceKept(() => location.assign(link.href));
  });
}
byId("back", HTMLElement).addEventListener("click", () => onceKept(() => history.back()));

// Before a widget sees the key, since one that is locked still has fields.
document.addEventListener("keydown", onKey, { capture: true });

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.key === "Enter" && target.matches("#points, #adjust")) {
    // The field is left, so that the next key is a shortcut. This same Enter must not also press Next.
    event.preventDefault();
    next.focus();
    return void marking.keep();
  }
  if (event.key === "Escape" && target.matches("#points, #adjust, #comment, #written")) return next.focus();
  if (isForItsTarget(event, target)) return;
  if (!(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) onShortcut(event);
}

/**
 * Whether the key is typed, or presses the control that has the focus, and so is no shortcut.
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function isForItsTarget({ key }, target) {
  if (target.closest("dialog, .work:not(.locked)")) return true;
  // No written answer starts with these, so they work while its field is still empty.
  if (target.matches("#written:placeholder-shown")) return !["=", " "].includes(key);
  if (key === " " && target.matches("button, summary, [type=checkbox]")) return true;
  return target.matches("textarea, input:not([type=checkbox])") && !target.closest(".locked");
}

/**
 * @param {string} key
 * @returns {{click: () => void} | null}
 */
function controlFor(key) {
  if (key === "p") return pins && { click: () => pins.addBesideTheAnswer() };
  const isOffered = !("ka".includes(key) && document.querySelector(".settled"));
  return isOffered ? document.getElementById(CONTROLS.get(key) ?? "") : null;
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const key = event.key.toLowerCase();
  const control = /^[1-9]$/.test(key) ? marking.items[Number(key) - 1] : controlFor(key);
  // Someone who types words outside the comment must not have their digits taken for marks.
  const isInAWord = event.timeStamp - lastStrayKey < WORD_GAP;
  if (isInAWord ? key.length === 1 : !control && /^\p{L}$/u.test(key)) {
    lastStrayKey = event.timeStamp;
    return say("To write a comment, click its box first.");
  }
  if (!control) return;
  event.preventDefault();
  event.stopPropagation();
  control.click();
}

const prose = document.getElementById("prose");
if (prose) typesetProse(prose);
for (const host of document.querySelectorAll("div")) if (host.dataset.scan) showScan(host);
