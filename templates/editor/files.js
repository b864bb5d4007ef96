// Saves and opens answer files.

const MOST_BYTES = 20 * 1024 * 1024;
const MOST_LEVELS = 200;

// Nodes that were added and never filled in are not part of the answer.
function finishedRows(part) {
  const spec = SPEC.parts[part];
  const rows = store.rows(part);
  if (spec?.shape !== "tree") {
    const given = spec?.expected.length ? spec.unique : [];
    return rows.filter((row) => Object.keys(row).some((column) => !given.includes(column)));
  }
  const needed = new Set();
  const byNode = new Map(rows.map((row) => [row.node, row]));
  for (const row of rows) {
    const filled = row.value || row.set || (row.parent && (row.state || row.move));
    for (let above = row; filled && above && !needed.has(above); above = byNode.get(above.parent)) needed.add(above);
  }
  return rows.filter((row) => needed.has(row));
}

function answerFile() {
  const answers = [...store.answers.keys()].map((part) => [part, finishedRows(part)]).filter(([, rows]) => rows.length);
  return JSON.stringify({ version: 1, ...SPEC.stamps, student: store.student, answers: Object.fromEntries(answers) }, null, 1);
}

function saveFile() {
  // A step that is typed but not yet recorded goes in when its form loses the focus.
  if (document.activeElement.closest("form")) byId("save").focus();
  const link = make("a", { download: "answers.json" });
  link.href = URL.createObjectURL(new Blob([answerFile()], { type: "application/json" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const parts = Object.keys(SPEC.parts);
  const blank = parts.filter((part) => !finishedRows(part).length);
  const unnamed = parts.filter(
    (part) => SPEC.parts[part].shape === "tree" && finishedRows(part).some((row) => row.parent && !row.state && !row.move),
  );
  const warnings = [
    !store.student && "Your id is empty.",
    blank.length && `Not answered: ${blank.join(", ")}.`,
    unnamed.length && `A node has no state or move in ${unnamed.join(", ")}.`,
  ];
  say(["Saved answers.json.", ...warnings.filter(Boolean)].join(" "));
}

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

function cellText(value) {
  if (Array.isArray(value)) return value.length ? `(${value.map(cellText).join(",")})` : "";
  if (isObject(value)) return Object.entries(value).map(([name, entry]) => `${name}=${cellText(entry)}`).join(" ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "").trim();
}

// One answer in any of the file's forms, as flat rows of text.
function asRows(answer, isTree) {
  const entries = [answer].flat();
  if (!entries.some(isObject)) return cellText(answer) ? [{ value: cellText(answer) }] : [];
  const rows = [];
  const add = (entry, parent) => {
    if (!isObject(entry)) throw new Error("a row is not written in braces");
    const row = {};
    const { children, ...cells } = entry;
    for (const [column, value] of Object.entries(cells)) setCell(row, folded(column), cellText(value));
    if (isTree) row.node ??= `entry${rows.length + 1}`;
    if (parent) row.parent = parent;
    rows.push(row);
    for (const child of [children ?? []].flat()) add(child, row.node);
  };
  entries.forEach((entry) => add(entry));
  return rows;
}

function checkTree(part, rows) {
  const ids = new Set(rows.map((row) => row.node));
  let level = rows.filter((row) => !row.parent);
  if (ids.size < rows.length) throw new Error(`two nodes of ${part} have the same id`);
  if (rows.length && level.length !== 1) throw new Error(`${part} needs exactly one node without a parent`);
  let reached = 0;
  for (let depth = 0; level.length && depth <= MOST_LEVELS; depth++) {
    reached += level.length;
    const above = new Set(level.map((row) => row.node));
    level = rows.filter((row) => above.has(row.parent));
  }
  if (reached < rows.length) throw new Error(`in ${part}, a parent is absent or circular, or the tree is too deep`);
}

function readAnswerFile(text) {
  const file = JSON.parse(text);
  if (!isObject(file?.answers)) throw new Error('it has no "answers"');
  if (Number(file.version ?? 1) !== 1) throw new Error("it is from a newer version");
  for (const stamp of ["assignment", "variant"]) {
    const [theirs, ours] = [cellText(file[stamp]), SPEC.stamps[stamp]];
    if (theirs && ours && folded(theirs) !== folded(ours)) throw new Error(`it is for the ${stamp} “${theirs}”`);
  }
  const answers = Object.entries(file.answers).map(([written, answer]) => {
    const part = Object.keys(SPEC.parts).find((id) => folded(id) === folded(written)) ?? written;
    const isTree = SPEC.parts[part]?.shape === "tree";
    const rows = asRows(answer, isTree);
    if (isTree) checkTree(part, rows);
    return [part, rows];
  });
  return { student: cellText(file.student), answers };
}

async function openFile(file) {
  try {
    if (file.size > MOST_BYTES) throw new Error("it is past the limit of 20 MB");
    const { student, answers } = readAnswerFile(await file.text());
    if (!answers.some(([, rows]) => rows.length)) throw new Error("it holds no answers");
    store.change(null, (current) => {
      store.student = student || store.student;
      current.clear();
      for (const [part, rows] of answers) current.set(part, rows);
    });
    const strays = answers.map(([part]) => part).filter((part) => !Object.hasOwn(SPEC.parts, part));
    const kept = strays.length ? ` It also answers ${strays.join(", ")}, which this sheet does not ask.` : "";
    say(`Opened ${file.name}. Undo brings back what was here before.${kept}`);
  } catch (error) {
    const cause = error instanceof SyntaxError ? "this page opens the plain JSON that it saves" : error.message;
    say(`${file.name} was not opened: ${cause}. Your work is unchanged.`);
  }
}
