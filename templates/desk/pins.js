// Comments that are pinned to a place on a student's page.

/** @import { ScriptView } from "#desk/script.js" */
/** @import { Answer, Pin } from "#desk/types.js" */

import { explain, post } from "#desk/api.js";
import { button, field, make } from "#widgets/dom.js";
import { ask, byId } from "#widgets/messages.js";

export class Pins {
  /**
   * @param {Answer} answer
   * @param {ScriptView} view
   */
  constructor(answer, view) {
    this.answer = answer;
    this.view = view;
    this.pins = view.script.pins;
    for (const [key, page] of view.pages) {
      page.addEventListener("click", (event) => {
        if (event.target instanceof HTMLButtonElement) return;
        const { left, top, width, height } = page.getBoundingClientRect();
        this.#add(key, (event.clientX - left) / width, (event.clientY - top) / height);
      });
    }
    this.#show();
  }

  /** For the keyboard: in the margin, beside the answer. */
  addBesideTheAnswer() {
    const { page, y } = this.view.middle;
    this.#add(page, 0.92, y);
  }

  /**
   * @param {string} page
   * @param {number} x
   * @param {number} y
   */
  #add(page, x, y) {
    const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const [across, down] = [x, y].map((share) => Math.min(Math.max(share, 0), 1));
    this.#edit({ name, seen: 0, page, x: across, y: down, comment: "" });
  }

  /** @param {Pin} pin */
  async #edit(pin) {
    const words = field({ value: pin.comment, autofocus: "" });
    const advice = pin.comment ? make("p", { class: "quiet" }, "To remove it, delete its words.") : "";
    const fields = make("div", { class: "stack" }, make("label", { class: "tall" }, "The student will read", words));
    const { student, judged, part } = this.answer;
    // After a refusal the dialog comes back, with what was typed.
    while ((await ask("A comment at this place", [fields, advice], "Keep it")) && words.value.trim() !== pin.comment) {
      try {
        const changed = { ...pin, comment: words.value.trim() };
        const reply = await post("decide/pin", { student, judged, part: part.id, ...changed });
        const kept = changed.comment ? [{ ...changed, seen: reply.seen[student] }] : [];
        this.pins = [...this.pins.filter((other) => other !== pin), ...kept];
        return this.#show();
      } catch (error) {
        await explain(error);
      }
    }
  }

  #show() {
    for (const old of this.view.host.querySelectorAll(".pin")) old.remove();
    const lines = this.pins.map((pin, index) => {
      const sign = button(String(index + 1), () => this.#edit(pin), { class: "pin", title: pin.comment });
      Object.assign(sign.style, { left: `${100 * pin.x}%`, top: `${100 * pin.y}%` });
      const page = this.view.pages.get(pin.page);
      page?.append(sign);
      return make(
        "li",
        {},
        pin.comment,
        page ? "" : " (Its page has left the script, so the student will not see it.)",
      );
    });
    byId("pins", HTMLElement).replaceChildren(...lines);
  }
}
