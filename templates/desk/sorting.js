// The pages on which paper is sorted.

import "#desk/common.js";
import { offerMatching } from "#desk/matching.js";
import { offerUpload } from "#desk/uploading.js";

const stacks = document.getElementById("stacks");
if (stacks instanceof HTMLInputElement) offerUpload(stacks);
offerMatching([...document.forms].filter((form) => "match" in form.dataset));

for (const turn of document.querySelectorAll("button")) {
  const turns = turn.form?.elements.namedItem("turns");
  const picture = turn.closest("section")?.querySelector("img");
  if (!("turn" in turn.dataset && turns instanceof HTMLInputElement && picture)) continue;
  const drawnWith = Number(turns.value);
  turn.addEventListener("click", () => {
    turns.value = String((Number(turns.value) + 1) % 4);
    picture.style.rotate = `${90 * (Number(turns.value) - drawnWith)}deg`;
  });
}
