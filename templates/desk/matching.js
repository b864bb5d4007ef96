// Matches copies to students. Each takes an id and Enter, and the page stays where it is.

import { post, Refusal, warnBeforeLeaving } from "#desk/api.js";
import { setText } from "#widgets/dom.js";
import { ask } from "#widgets/messages.js";

/** @param {HTMLFormElement[]} forms One for each copy. */
export function offerMatching(forms) {
  for (const form of forms) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      match(form, forms);
    });
  }
  warnBeforeLeaving(() => forms.some((form) => form.ariaBusy));
  if (forms.length && !ownerIn(forms[0]).value && !document.getElementById("still-sorting")) ownerIn(forms[0]).focus();
}

/** @param {HTMLFormElement} form */
function ownerIn(form) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem("owner"));
}

/**
 * @param {string} one
 * @param {string} other
 */
function isSame(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/** @param {string} id */
function listedAs(id) {
  return [...document.querySelectorAll("option")].find((each) => each.closest("#ids") && isSame(each.value, id));
}

/**
 * A slip in an id most often names someone who has a copy already.
 * @param {HTMLFormElement} form
 * @param {HTMLFormElement[]} forms
 */
async function isMeant(form, forms) {
  const { value, defaultValue } = ownerIn(form);
  const hasScript = listedAs(value)?.hasAttribute("data-has-script");
  const isTaken = forms.some((other) => other !== form && isSame(other.dataset.match ?? "", value));
  if (isSame(value, defaultValue) || !(hasScript || isTaken)) return true;
  return ask(`${value} already has a copy. Give them this one too?`, [], "Yes");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} words
 * @param {"good" | "bad"} kind
 */
function report(form, words, kind) {
  const status = form.closest("section")?.querySelector("[role=status]");
  if (!(status instanceof HTMLElement)) return;
  setText(status, words);
  status.className = `notice ${kind}`;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLFormElement[]} forms
 */
async function match(form, forms) {
  const owner = ownerIn(form);
  if (form.ariaBusy || !owner.value.trim() || !(await isMeant(form, forms))) return;
  form.ariaBusy = "true";
  try {
    const { seen } = await post("sort/place", Object.fromEntries(new FormData(form)));
    for (const field of form.closest("section")?.querySelectorAll("[name=seen]") ?? [])
      field.setAttribute("value", String(seen[""]));
    form.dataset.match = owner.value;
    report(
      form,
      `Matched to ${[owner.value, listedAs(owner.value)?.dataset.name].filter(Boolean).join(", ")}.`,
      "good",
    );
    form.ariaBusy = null;
    goOn(forms[forms.indexOf(form) + 1]);
  } catch (error) {
    form.ariaBusy = null;
    if (!(error instanceof Refusal)) throw error;
    report(form, error.message, "bad");
    owner.select();
  }
}

/** @param {HTMLFormElement | undefined} following */
function goOn(following) {
  const done = document.getElementById("matched");
  // On a student's own page, the copy has just left it.
  if (!done) return location.assign("paper");
  (following ? ownerIn(following) : done).focus();
  following?.scrollIntoView({ block: "center" });
}
