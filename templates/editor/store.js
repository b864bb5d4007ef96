// The answers, as the rows of an answer file, with undo and a draft that outlives the page.

const UNDO_STEPS = 300;
const DRAFT_KEY = `grader:${JSON.stringify([SPEC.stamps, Object.keys(SPEC.parts)])}`;

const store = {
  student: SPEC.stamps.student,
  answers: new Map(),
  past: [],
  future: [],
  // Keystrokes in one field make one undo step.
  typingIn: null,
  onChange: () => {},

  rows(part) {
    if (!this.answers.has(part)) this.answers.set(part, []);
    return this.answers.get(part);
  },

  snapshot() {
    return JSON.stringify([...this.answers]);
  },

  // `edit` changes the part's rows in place, or returns new ones. A part of null stands for all of them.
  change(part, edit, typingIn = null) {
    if (typingIn === null || typingIn !== this.typingIn) {
      this.past.push({ part, answers: this.snapshot() });
      this.past.splice(0, this.past.length - UNDO_STEPS);
    }
    this.typingIn = typingIn;
    this.future = [];
    const replacement = edit(part === null ? this.answers : this.rows(part));
    if (Array.isArray(replacement)) this.answers.set(part, replacement);
    this.changed(part);
  },

  travel(from, to, word) {
    const step = from.pop();
    if (!step) return;
    to.push({ part: step.part, answers: this.snapshot() });
    this.answers = new Map(JSON.parse(step.answers));
    this.typingIn = null;
    this.changed(step.part);
    announce(`${word} a change${step.part === null ? "" : ` in ${step.part}`}.`);
  },

  undo() {
    this.travel(this.past, this.future, "Undid");
  },

  redo() {
    this.travel(this.future, this.past, "Redid");
  },

  changed(part) {
    this.onChange(part);
    this.keepDraft();
  },

  keepDraft() {
    try {
      localStorage.setItem(DRAFT_KEY, JSON.stringify({ student: this.student, answers: [...this.answers] }));
    } catch {
      say("This browser cannot keep a draft. Press Save before you leave the page.");
    }
  },

  loadDraft() {
    try {
      const draft = JSON.parse(localStorage.getItem(DRAFT_KEY));
      if (draft) [this.student, this.answers] = [draft.student, new Map(draft.answers)];
    } catch {
      say("This browser cannot keep a draft. Press Save before you leave the page.");
    }
  },
};

function setCell(row, column, text) {
  if (text) row[column] = text;
  else delete row[column];
}
