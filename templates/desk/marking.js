// The rubric and the fields beside an answer. Every change is sent at once, and in order.

/** @import { Answer } from "#desk/types.js" */
/** @import { Piece } from "#widgets/types.js" */

import { explain, post, Refusal, reload, warnBeforeLeaving } from "#desk/api.js";
import { counted, enable, field, make, setText } from "#widgets/dom.js";
import { withFormulas } from "#widgets/maths.js";
import { ask, byId, say } from "#widgets/messages.js";

// A comment is kept once the typing pauses for so many milliseconds.
const PAUSE = 1000;

/**
 * Shows a comment that holds formulas as the student will see it.
 * @param {Piece[]} comment
 */
function showFormulas(comment = []) {
  const shown = byId("comment-shown", HTMLElement);
  shown.replaceChildren(withFormulas(comment));
  shown.hidden = comment.every((piece) => typeof piece === "string");
}

export class Marking {
  /** @param {Answer} answer */
  constructor(answer) {
    this.answer = answer;
    this.seen = { ...answer.others, [answer.student]: answer.seenMark };
    this.items = [...document.querySelectorAll("input")].filter((input) => input.name === "items");
    this.points = byId("points", HTMLInputElement);
    this.adjust = byId("adjust", HTMLInputElement);
    this.comment = byId("comment", HTMLTextAreaElement);
    this.undoButton = byId("undo", HTMLButtonElement);
    this.action = Number(this.undoButton.dataset.action);
    this.kept = JSON.stringify(this.#mark());
    this.queue = Promise.resolve(true);
    enable(this.undoButton, this.action > 0);
    for (const control of [this.points, this.adjust, this.comment])
      control.addEventListener("change", () => this.keep());
    for (const item of this.items) item.addEventListener("change", () => this.#onItem(item));
    this.undoButton.addEventListener("click", () => this.#undo());
    this.unkeptKey = `unkept ${answer.student} ${answer.part.id}`;
    this.isStale = false;
    this.#showUnkept();
    showFormulas(answer.comment);
    let pause = 0;
    this.comment.addEventListener("input", () => {
      clearTimeout(pause);
      sessionStorage.setItem(this.unkeptKey, this.comment.value);
      if (!this.isStale) pause = setTimeout(() => this.keep(), PAUSE);
    });
    document.getElementById("together")?.addEventListener("change", () => this.#onTogether());
    document.getElementById("machine-mark")?.addEventListener("click", () => {
      this.adjust.value = "0";
      this.keep();
    });
    const provisional = document.getElementById("provisional");
    provisional?.addEventListener("click", () => {
      this.points.value = provisional.dataset.points ?? "";
      this.keep();
    });
    for (const opener of document.querySelectorAll("button")) {
      if (opener.dataset.item)
        opener.addEventListener("click", () => this.#editItem(JSON.parse(opener.dataset.item ?? "")));
    }
    warnBeforeLeaving(() => JSON.stringify(this.#mark()) !== this.kept);
  }

  /** Tells whether all that the page shows is kept. */
  keep() {
    this.queue = this.queue.then(() => this.#send());
    return this.queue;
  }

  /**
   * Gives just these points, and tells whether they are kept.
   * @param {string} points
   */
  give(points) {
    for (const item of this.items) item.checked = false;
    [this.points.value, this.adjust.value] = [points, ""];
    return this.keep();
  }

  #mark() {
    const items = this.items.filter((item) => item.checked).map((item) => item.value);
    return { items, points: this.points.value, adjust: this.adjust.value, comment: this.comment.value };
  }

  /** @param {HTMLInputElement} changed */
  #onItem(changed) {
    const excluded = changed.checked ? this.answer.excludes[changed.value] : [];
    for (const item of this.items) if (excluded.includes(item.value)) item.checked = false;
    if (this.points.value.trim()) say("The direct mark stands in place of the items' points. Clear it to use them.");
    this.keep();
  }

  #isTogether() {
    const together = document.getElementById("together");
    return together instanceof HTMLInputElement && together.checked;
  }

  /** Ticked after marking, it gives the others the mark that is already there. */
  #onTogether() {
    const { items, ...fields } = this.#mark();
    if (!this.#isTogether() || !(items.length || Object.values(fields).some(Boolean))) return;
    this.queue = this.queue.then(() => {
      this.kept = "";
      return this.#send();
    });
  }

  /** A comment that was refused is shown again on the page that is loaded in this one's place. */
  #showUnkept() {
    const text = sessionStorage.getItem(this.unkeptKey);
    sessionStorage.removeItem(this.unkeptKey);
    if (!text || text === this.comment.value) return;
    const notice = byId("unkept", HTMLElement);
    setText(notice, `Your comment was not kept: “${text}”`);
    notice.hidden = false;
  }

  async #send() {
    const mark = this.#mark();
    const refusal = byId("refusal", HTMLElement);
    refusal.hidden = true;
    if (JSON.stringify(mark) === this.kept) return true;
    const { student, judged, part } = this.answer;
    const { [student]: seen, ...others } = this.seen;
    const isTogether = this.#isTogether();
    setText(byId("saved", HTMLElement), "Saving…");
    try {
      const reply = await post("decide/mark", {
        student,
        part: part.id,
        judged,
        seen,
        also_seen: this.answer.seenMend,
        others: isTogether ? others : {},
        ...mark,
      });
      Object.assign(this.seen, reply.seen);
      this.answer.seenMark = this.seen[student];
      [this.action, this.kept] = [reply.action, JSON.stringify(mark)];
      enable(this.undoButton, true);
      delete this.undoButton.dataset.other;
      if (mark.comment === this.comment.value) sessionStorage.removeItem(this.unkeptKey);
      setText(byId("standing", HTMLElement), reply.standing ?? "");
      showFormulas(reply.comment);
      document.getElementById("outdated")?.classList.toggle("settled", !reply.isOutdated);
      setText(
        byId("saved", HTMLElement),
        isTogether ? `Kept, for ${counted(Object.keys(others).length + 1, "student")}` : "Kept",
      );
      return true;
    } catch (error) {
      setText(byId("saved", HTMLElement), "Not kept");
      setText(refusal, error instanceof Error ? error.message : "");
      refusal.hidden = false;
      this.isStale = error instanceof Refusal && error.isStale;
      if (this.isStale) await explain(error);
      return false;
    }
  }

  async #undo() {
    await this.queue;
    const { action } = this;
    const { other } = this.undoButton.dataset;
    if (!action || (other && !(await ask(`Undo the last change that ${other} made here?`, [], "Undo it")))) return;
    this.action = 0;
    post("undo", { seen: action, student: this.#isTogether() ? "" : this.answer.student }).then(reload, explain);
  }

  /** @param {{name?: string, points?: string, comment?: string, seen?: number, uses?: number}} item */
  async #editItem({ name = "", points = "", comment = "", seen = 0, uses = 0 }) {
    if (!(await this.keep())) return;
    const amount = field({ size: "5", value: points, autofocus: "" });
    const words = field({ value: comment });
    const fields = make(
      "div",
      { class: "stack" },
      make("label", {}, "Points", amount),
      make("label", { class: "tall" }, "Comment", words),
    );
    const advice = make(
      "p",
      { class: "quiet" },
      "Write 3 for an item that earns 3 points, or -1 for one that loses 1.",
    );
    const reach = uses ? make("p", { class: "notice" }, `This changes the marks of ${counted(uses, "student")}.`) : "";
    // After a refusal the dialog comes back, with what was typed.
    while (await ask(name ? "Edit the rubric item" : "Add a rubric item", [fields, advice, reach], "Keep it")) {
      try {
        await post("decide/item", {
          part: this.answer.part.id,
          name,
          seen,
          points: amount.value,
          comment: words.value,
        });
        return reload();
      } catch (error) {
        await explain(error);
      }
    }
  }
}
