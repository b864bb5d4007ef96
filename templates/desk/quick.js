// Marks an answer on paper and goes on to the next: with one key, or by typing what is written.

/** @import { Marking } from "#desk/marking.js" */
/** @import { Answer } from "#desk/types.js" */

import { explain, post, reload, warnBeforeLeaving } from "#desk/api.js";
import { byId, say } from "#widgets/messages.js";

// The next page says what the last answer got.
const LAST_MARK = "last mark";

export class QuickMarks {
  /**
   * @param {Answer} answer
   * @param {Marking} marking
   */
  constructor(answer, marking) {
    this.answer = answer;
    this.marking = marking;
    this.isLeaving = false;
    for (const id of ["all-right", "no-marks"]) {
      const control = document.getElementById(id);
      control?.addEventListener("click", () => this.#once(() => this.#give(control.dataset.points ?? "")));
    }
    const written = document.getElementById("written");
    if (written instanceof HTMLInputElement) this.#offerTyping(written);
  }

  /**
   * A second key, pressed before the next answer is there, must not mark this one again.
   * @param {() => Promise<boolean>} step
   */
  async #once(step) {
    if (this.isLeaving) return;
    this.isLeaving = true;
    this.isLeaving = await step();
  }

  /** @param {string} points */
  async #give(points) {
    if (!(await this.marking.give(points))) return false;
    return this.#goOn(byId("standing", HTMLElement).textContent ?? "");
  }

  /** @param {HTMLInputElement} written */
  #offerTyping(written) {
    const { rows } = this.answer;
    const before = rows.map((row) => Object.values(row).join(" ")).join(", ");
    written.value = before;
    warnBeforeLeaving(() => !this.isLeaving && written.value.trim() !== before);
    written.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && written.value.trim()) this.#once(() => this.#enter(written.value.trim()));
    });
    if ("isNext" in written.dataset) written.focus();
  }

  /** @param {string} value */
  async #enter(value) {
    if (!(await this.marking.keep())) return false;
    const { part, student, judged, seenMend, seenMark } = this.answer;
    try {
      const sent = { student, part: part.id, judged, seen: seenMend, also_seen: seenMark, rows: [{ value }] };
      const reply = await post("decide/mend", sent);
      if (!reply.waits) return this.#goOn(`${reply.standing} for “${value}”`);
      // The page then says what could not be read.
      reload();
      return true;
    } catch (error) {
      explain(error);
      return false;
    }
  }

  /** @param {string} standing */
  #goOn(standing) {
    sessionStorage.setItem(LAST_MARK, `The last answer got ${standing}.`);
    location.assign(byId("next", HTMLAnchorElement).href);
    return true;
  }
}

export function sayLastMark() {
  const words = sessionStorage.getItem(LAST_MARK);
  sessionStorage.removeItem(LAST_MARK);
  if (words) say(words);
}
