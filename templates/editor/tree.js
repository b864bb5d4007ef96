// The editor for a tree that the student draws.

class TreeEditor {
  constructor(part, spec, host) {
    this.part = part;
    this.rules = spec.drawing;
    this.column = this.rules.field;
    // A draft may be older than a corrected kit, and the root's state was never the student's own work.
    const root = store.rows(part).find((row) => !row.parent);
    if (root?.state) setCell(root, "state", this.rules.start);
    this.elements = new Map();
    this.foldedIds = new Set();
    this.currentId = null;
    this.canvas = new Canvas(`Your tree for ${part}`, { width: 98, height: 92, node: 62 });
    const help = make("p", { class: "aside keys", id: `keys-${Object.keys(SPEC.parts).indexOf(part)}` });
    help.append(
      "Enter adds a child, and Shift+Enter a sibling. The arrow keys move around the tree, and Tab goes to the value.",
      this.rules.loops ? " Typing ? marks a loop state." : "",
    );
    this.canvas.element.setAttribute("aria-describedby", help.id);
    this.canvas.element.addEventListener("keydown", (event) => this.onKey(event));
    this.canvas.element.addEventListener("input", (event) => this.onInput(event));
    this.canvas.element.addEventListener("focusin", (event) => this.select(event.target.closest(".node")?.dataset.node));
    this.summary = make("p", { class: "aside" });
    host.append(help, this.toolbar(), this.canvas.element, this.summary);
  }

  toolbar() {
    this.foldButton = button("Fold", () => this.fold());
    this.setField = field({ size: 3, oninput: () => this.edit("set", this.setField.value.trim(), this.setField) });
    const parts = Object.keys(SPEC.parts);
    const earlier = parts.slice(0, parts.indexOf(this.part)).findLast((part) => SPEC.parts[part].drawing);
    const copies = earlier && SPEC.parts[earlier].drawing.start === this.rules.start;
    const sameMoves = copies && JSON.stringify(SPEC.parts[earlier].columns) === JSON.stringify(SPEC.parts[this.part].columns);
    this.columnChoice = make(
      "select",
      { onchange: () => { [this.column, this.columnChosen] = [this.columnChoice.value, true]; this.render(); } },
      ...["state", "move"].map((name) => make("option", { value: name }, `${name}s`)),
    );
    const tools = [
      button("Add child", () => this.add(this.current)),
      button("Add sibling", () => this.add(this.current.parent, this.current)),
      button("Delete", () => this.remove()),
      this.foldButton,
      this.rules.loops && button("Loop ?", () => this.toggleLoop()),
      button("Join siblings in a set", () => this.joinSiblings()),
      make("label", {}, "Set ", this.setField),
      this.rules.hasStates && make("label", {}, "Type ", this.columnChoice),
      sameMoves && button(`Copy the tree from ${earlier}`, () => this.copy(earlier)),
    ];
    return make("div", { class: "toolbar", role: "group", "aria-label": "Tools for the chosen node" }, ...tools.filter(Boolean));
  }

  get current() {
    return this.nodes.get(this.currentId) ?? this.root;
  }

  render() {
    const rows = store.rows(this.part);
    if (!rows.length) rows.push(this.rules.start ? { node: "n1", state: this.rules.start } : { node: "n1" });
    this.nodes = new Map(rows.map((row) => [row.node, { row, set: folded(row.set), all: [] }]));
    for (const node of this.nodes.values()) {
      node.parent = this.nodes.get(node.row.parent);
      node.children = this.foldedIds.has(node.row.node) ? [] : node.all;
      if (node.parent) node.parent.all.push(node);
      else this.root = node;
    }
    const below = rows.filter((row) => row.parent);
    const other = this.column === "state" ? "move" : "state";
    // A file or a copied tree may be written the other way.
    if (!this.columnChosen && below.some((row) => row[other]) && !below.some((row) => row[this.column])) {
      this.column = other;
    }
    this.columnChoice.value = this.column;
    const expanded = this.expandedPositions();
    const visible = new Set();
    const visit = (node) => {
      visible.add(node.row.node);
      this.paint(node, expanded);
      node.children.forEach(visit);
    };
    visit(this.root);
    for (const [id, element] of this.elements) {
      if (!visible.has(id) && this.elements.delete(id)) element.remove();
    }
    this.canvas.show(this.root);
    this.select(visible.has(this.currentId) ? this.currentId : this.root.row.node);
    const count = `${rows.length} node${rows.length === 1 ? "" : "s"}.`;
    this.summary.textContent = this.rules.merge ? `${count} ${expanded.size} positions are expanded; ✓ marks their other copies.` : count;
  }

  // The same state with the same player to move, going only by what the student has typed.
  expandedPositions() {
    const expanded = new Set();
    const visit = (node, level) => {
      const state = folded(node.row.state).match(/[\p{L}\d.]+/gu)?.join(" ");
      node.level = level;
      node.position = this.rules.merge && state && `${this.rules.byDepth ? level : level % 2}:${state}`;
      if (node.position && node.all.length) expanded.add(node.position);
      node.all.forEach((child) => visit(child, level + 1));
    };
    visit(this.root, 0);
    return expanded;
  }

  paint(node, expanded) {
    const { row, parent, level } = node;
    if (!this.elements.has(row.node)) {
      const parts = [field({ class: "label", tabindex: -1 }), field({ class: "value", tabindex: -1 })];
      const element = make("div", { "data-node": row.node }, ...parts, make("span", { class: "badge", "aria-hidden": "true" }));
      this.elements.set(row.node, this.canvas.surface.appendChild(element));
    }
    const element = (node.element = this.elements.get(row.node));
    const [label, value, badge] = element.children;
    const isFolded = node.all.length > node.children.length;
    const repeats = !node.all.length && expanded.has(node.position);
    const mover = this.rules.turns[level % 2] ?? "";
    const kind = row.value === "?" ? "loop" : !node.all.length && row.value && !repeats ? "end" : "inner";
    setAttribute(element, "class", `node drawn ${kind}${repeats ? " repeats" : ""}`);
    const noMove = !parent && this.column === "move";
    setProperty(label, "readOnly", noMove);
    setProperty(label, "placeholder", noMove ? "start" : this.column);
    setProperty(value, "placeholder", this.rules.backsUp ? "value" : node.all.length ? "" : "payoff");
    for (const [input, text] of [[label, row[this.column] ?? ""], [value, row.value ?? ""]]) {
      if (input.value.trim() !== text) input.value = text;
    }
    setProperty(badge, "textContent", [kind === "inner" && mover, row.set, repeats && "✓", isFolded && "+"].filter(Boolean).join(" "));
    const from = parent && (parent.row[this.column] ?? (parent.parent ? "an unnamed node" : "the root"));
    const facts = [
      parent ? `level ${level}, child ${parent.all.indexOf(node) + 1} of ${parent.all.length} of ${from}` : "the root",
      mover && `${mover} to move`,
      `${node.all.length} children${isFolded ? ", folded" : ""}`,
      row.value && `value ${row.value}`,
      row.set && `in set ${row.set}`,
      repeats && "already expanded elsewhere",
    ];
    setAttribute(label, "aria-label", `${this.column}: ${facts.filter(Boolean).join(", ")}`);
    setAttribute(value, "aria-label", `value of ${row[this.column] ?? facts[0]}`);
  }

  // Only the chosen node is in the tab order, so that Tab leaves even a large tree at once.
  select(id) {
    if (id === undefined) return;
    for (const [other, chosen] of [[this.currentId, false], [id, true]]) {
      const element = this.elements.get(other);
      element?.toggleAttribute("data-current", chosen);
      element?.querySelectorAll("input").forEach((input) => (input.tabIndex = chosen ? 0 : -1));
    }
    this.currentId = id;
    if (document.activeElement !== this.setField) this.setField.value = this.current.row.set ?? "";
    this.foldButton.textContent = this.foldedIds.has(id) ? "Unfold" : "Fold";
  }

  focus(id, which = ".label") {
    const input = this.elements.get(id).querySelector(which);
    input.focus({ preventScroll: true });
    input.setSelectionRange(input.value.length, input.value.length);
    input.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // The element for a node that a check names, unfolding the way to it.
  reveal(id) {
    for (let node = this.nodes.get(id)?.parent; node; node = node.parent) this.foldedIds.delete(node.row.node);
    if (!this.elements.has(id)) this.render();
    return this.elements.get(id);
  }

  onKey(event) {
    const node = this.current;
    const inLabel = event.target.classList.contains("label");
    if (event.isComposing) return;
    if (event.key === "Enter") {
      if (event.shiftKey) this.add(node.parent, node);
      else this.add(node);
    } else if (event.key === "Backspace" && inLabel && !event.target.value && !node.all.length && !node.row.value && !event.repeat) {
      this.remove();
    } else if (event.key.startsWith("Arrow") && leavesField(event) && neighbour(node, event.key)) {
      this.focus(neighbour(node, event.key).row.node, inLabel ? ".label" : ".value");
    } else {
      return;
    }
    event.preventDefault();
  }

  onInput({ target }) {
    const text = target.value.trim();
    if (target.classList.contains("value")) {
      this.edit("value", text, target);
    } else if (this.rules.loops && text.includes("?")) {
      target.value = text.replace("?", "");
      this.toggleLoop();
    } else {
      // The other spelling, from an opened file, would no longer agree.
      const { row } = this.current;
      const other = this.column === "state" ? "move" : "state";
      store.change(this.part, () => { setCell(row, this.column, text); delete row[other]; }, target);
    }
  }

  edit(column, text, typingIn = null) {
    const { row } = this.current;
    store.change(this.part, () => setCell(row, column, text), typingIn);
  }

  toggleLoop() {
    const marks = this.current.row.value !== "?";
    this.edit("value", marks ? "?" : "");
    this.focus(this.currentId);
    announce(marks ? "Marked as a loop state." : "No longer a loop state.");
  }

  add(parent, after) {
    if (!parent) return announce("The root has no siblings.");
    if (parent.level >= MOST_LEVELS) return say(`A tree may be at most ${MOST_LEVELS} moves deep.`);
    let number = this.nodes.size + 1;
    while (this.nodes.has(`n${number}`)) number++;
    const row = { node: `n${number}`, parent: parent.row.node };
    this.foldedIds.delete(parent.row.node);
    store.change(this.part, (rows) => { rows.splice(after ? rows.indexOf(after.row) + 1 : rows.length, 0, row); });
    this.focus(row.node);
  }

  remove() {
    const node = this.current;
    const gone = new Set();
    const collect = (top) => { gone.add(top.row); this.foldedIds.delete(top.row.node); top.all.forEach(collect); };
    collect(node);
    store.change(this.part, (rows) => rows.filter((row) => !gone.has(row)));
    this.focus((node.parent ?? this.root).row.node);
    announce(`Deleted ${gone.size} node${gone.size === 1 ? "" : "s"}.`);
  }

  fold() {
    if (!this.foldedIds.delete(this.currentId) && this.current.all.length) this.foldedIds.add(this.currentId);
    this.render();
    this.focus(this.currentId);
  }

  joinSiblings() {
    const siblings = this.current.parent?.all ?? [];
    const used = new Set([...this.nodes.values()].map((node) => node.set));
    let number = 1;
    while (used.has(`s${number}`)) number++;
    const joined = siblings.every((node) => node.set && node.set === this.current.set);
    store.change(this.part, () => siblings.forEach((node) => setCell(node.row, "set", joined ? "" : `S${number}`)));
    this.focus(this.currentId);
    announce(`${siblings.length} nodes ${joined ? "have left their" : "now form one"} information set.`);
  }

  copy(source) {
    store.change(this.part, () => structuredClone(store.rows(source)));
    this.focus(this.root.row.node);
    announce(`Copied the tree from ${source}.`);
  }
}
