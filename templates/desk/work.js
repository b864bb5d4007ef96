// Draws a student's answer and the key in the editor's own widgets, and lets a marker mend the answer.

/** @import { Answer } from "#desk/types.js" */
/** @import { Remark, Row } from "#format/types.js" */
/** @import { Edit, Host, Note, Part, Spot } from "#widgets/types.js" */

import { explain, post, reload, warnBeforeLeaving } from "#desk/api.js";
import { checkPart } from "#format/check.js";
import { ServerReader } from "#format/server.js";
import { button, make } from "#widgets/dom.js";
import { announce, ask, byId, say } from "#widgets/messages.js";
import { editableRows, filledRows } from "#widgets/tidy.js";
import { widgetFor } from "#widgets/widgets.js";

/** A widget that shows rows, and takes changes only while it is unlocked. */
class Pane {
  /**
   * @param {HTMLElement} element
   * @param {Part} part
   * @param {Row[]} rows
   * @param {() => void} onChange
   */
  constructor(element, part, rows, onChange = () => {}) {
    this.element = element;
    this.onChange = onChange;
    /** @type {Row[][]} The rows now, after those that they were before. */
    this.states = [editableRows(part.form, rows)];
    this.typingAt = "";
    /** @type {Host} */
    const host = {
      change: (edit) => this.#change(edit),
      moved: () => {},
      next: () => {},
      // While it is locked, nothing that a widget reports has happened.
      say: (text) => this.isLocked || say(text),
      announce,
      confirm: (question, yes) => ask(question, [], yes),
      earlierTree: null,
    };
    const { widget, elements } = widgetFor(part, host);
    this.widget = widget;
    element.append(...elements);
    element.classList.add("locked");
    element.addEventListener("beforeinput", (event) => this.isLocked && event.preventDefault());
    widget.show(this.rows);
  }

  get rows() {
    return this.states[this.states.length - 1];
  }

  get isLocked() {
    return this.element.classList.contains("locked");
  }

  undo() {
    if (this.states.length > 1) this.states.pop();
    this.typingAt = "";
    this.widget.show(this.rows);
    this.onChange();
  }

  /** @param {Row} row One that the widget cannot show, and so cannot change. */
  remove(row) {
    this.#change({ rows: this.rows.filter((other) => other !== row), label: "remove an entry" });
  }

  /** @param {Edit} edit */
  #change({ rows, spot, typing }) {
    if (this.isLocked) return this.widget.show(this.rows);
    const at = typing ? JSON.stringify(this.widget.spot()) : "";
    if (at && at === this.typingAt) this.states.pop();
    this.typingAt = at;
    this.states.push(rows);
    this.widget.show(rows);
    if (spot) this.widget.goTo(spot);
    this.onChange();
  }
}

export class Work {
  /** @param {Answer} answer */
  constructor(answer) {
    this.answer = answer;
    /** @type {Spot[]} Those of the notes that are listed. */
    this.spots = [];
    const address = `read?${new URLSearchParams({ student: answer.student })}`;
    this.server = new ServerReader(address, { "X-Grader-Desk": "1" });
    const key = document.getElementById("key");
    if (key) new Pane(key, answer.part, answer.key).widget.annotate([]);
    this.pane = new Pane(byId("work", HTMLElement), answer.part, answer.rows, () => this.#check());
    const { widget } = this.pane;
    this.#list(
      answer.findings.map(({ message, index, column, node }) => {
        const spot = index === null ? widget.spotNamed([node ?? ""]) : widget.spotOfRow(index, column, node);
        return { kind: "mistake", message, spot };
      }),
    );
    byId("mend", HTMLElement).addEventListener("click", () => this.#begin());
    byId("take-back", HTMLElement).addEventListener("click", () => this.pane.undo());
    byId("cancel", HTMLElement).addEventListener("click", () => this.#cancel());
    byId("re-mark", HTMLElement).addEventListener("click", () => this.#save());
    document.addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (!isUndo || !this.pane.element.contains(document.activeElement)) return;
      event.preventDefault();
      this.pane.undo();
    });
    warnBeforeLeaving(() => this.pane.states.length > 1);
  }

  /** @param {(Note & {stray?: Row})[]} notes A stray row has no spot. */
  #list(notes) {
    const { widget } = this.pane;
    const list = byId("findings", HTMLElement);
    const line = (/** @type {Note & {stray?: Row}} */ { kind, message, spot, stray }) => {
      if (stray) {
        const text = `The file has “${Object.values(stray).join(", ")}”. ${message}`;
        return make(
          "li",
          {},
          make("span", {}, text),
          button("Remove it", () => this.pane.remove(stray)),
        );
      }
      const where = spot && kind !== "mistake" ? `${widget.describe(spot)}: ` : "";
      return make("li", {}, make("span", {}, where, message), spot ? button("Show", () => widget.goTo(spot)) : "");
    };
    widget.annotate(notes);
    list.replaceChildren(...notes.map(line));
    list.hidden = !notes.length;
    this.spots = notes.flatMap((note) => note.spot ?? []);
  }

  /** While mending, the list says what the grader still could not read. */
  #check() {
    const { id, form } = this.answer.part;
    const { widget, rows } = this.pane;
    const filled = filledRows(form, rows);
    this.#showRemarks(checkPart(form, filled), filled);
    this.server.ask(id, {
      form,
      rows: filled,
      use: ({ remarks, meaning }) => {
        widget.showMeaning?.(meaning);
        this.#showRemarks(remarks, filled);
      },
    });
  }

  /**
   * @param {Remark[]} remarks
   * @param {Row[]} filled The rows that they are about.
   */
  #showRemarks(remarks, filled) {
    const { widget, rows } = this.pane;
    const doubts = remarks.filter(({ kind, code }) => kind === "unreadable" || code === "unchecked");
    this.#list(
      doubts.map(({ kind, message, index, column }) => {
        if (index === null) return { kind, message, spot: null };
        const spot = widget.spotOfRow(rows.indexOf(filled[index]), column);
        return { kind, message, spot, stray: spot ? undefined : filled[index] };
      }),
    );
  }

  #begin() {
    const { element, widget } = this.pane;
    element.classList.remove("locked");
    element.hidden = byId("mending", HTMLElement).hidden = false;
    byId("mend", HTMLElement).hidden = true;
    // Whoever types an answer in from a scan needs the room, and should not be led by the key.
    if (this.answer.script || !this.answer.rows.length) document.body.classList.add("entering");
    const [finding] = this.spots;
    this.#check();
    // The page's own check may know which of the finding's cells is in doubt.
    const spot = this.spots.find(({ key }) => key === finding?.key) ?? finding ?? this.spots[0] ?? widget.spot();
    if (spot) requestAnimationFrame(() => requestAnimationFrame(() => widget.goTo(spot)));
  }

  async #cancel() {
    if (this.pane.states.length === 1 || (await ask("Drop your changes to this answer?", [], "Drop them"))) reload();
  }

  #save() {
    const { part, student, judged, seenMend, seenMark } = this.answer;
    const rows = filledRows(part.form, this.pane.rows);
    post("decide/mend", { student, part: part.id, judged, seen: seenMend, also_seen: seenMark, rows }).then(
      reload,
      explain,
    );
  }
}
