// The doubtful boxes, side by side. Each takes one key.

import { explain, post, warnBeforeLeaving } from "#desk/api.js";
import "#desk/common.js";

const cards = [...document.querySelectorAll("section")];
let queue = Promise.resolve();
let unkept = 0;

/**
 * @param {HTMLElement} card
 * @param {HTMLButtonElement} choice
 */
function choose(card, choice) {
  unkept += 1;
  (cards[cards.indexOf(card) + 1] ?? document.getElementById("done"))?.focus();
  queue = queue.then(async () => {
    try {
      const sent = { name: card.dataset.box, seen: Number(card.dataset.seen ?? 0), is_ticked: choice.value === "y" };
      card.dataset.seen = String((await post("sort/tick", sent)).seen[""]);
      for (const each of card.querySelectorAll("button")) each.ariaPressed = String(each === choice);
    } catch (error) {
      await explain(error);
    }
    unkept -= 1;
  });
}

for (const card of cards) {
  const choices = [...card.querySelectorAll("button")];
  for (const choice of choices) choice.addEventListener("click", () => choose(card, choice));
  card.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const choice = choices.find((each) => each.value === event.key.toLowerCase());
    if (choice) choose(card, choice);
    if (event.key === "ArrowLeft") cards[cards.indexOf(card) - 1]?.focus();
    if (event.key === "ArrowRight") cards[cards.indexOf(card) + 1]?.focus();
  });
}

const done = document.getElementById("done");
if (done instanceof HTMLAnchorElement) {
  done.addEventListener("click", (event) => {
    event.preventDefault();
    queue.then(() => location.assign(done.href));
  });
}
warnBeforeLeaving(() => unkept > 0);
cards[0]?.focus();
