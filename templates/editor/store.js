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
    return JSON.stringify({ student: this.student, answers: [...this.answers] });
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
    const { student, answers } = JSON.parse(step.answers);
    this.answers = new Map(answers);
    // Only opening a file changes the id along with the answers.
    if (step.part === null) this.student = student;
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
      localStorage.setItem(DRAFT_KEY, this.snapshot());
    } catch {
      say("This browser cannot keep a draft. Press Save before you leave the page.");
    }
  },

  loadDraft() {
    // Undoing past work from another tab would erase it.
    [this.past, this.future, this.typingIn] = [[], [], null];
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
