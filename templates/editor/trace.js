// The editor for an alpha-beta trace. It records what the student enters, and works nothing out for them.

const TRACE_FIELDS = { value: "v", alpha: "α", beta: "β" };
const isCut = (row) => folded(row.value) === "pruned";
const pretty = (text) => (text ?? "").replace(/^(-|neg_)inf$/i, "−∞").replace(/^\+?inf$/i, "∞");

class TraceEditor {
  constructor(part, spec, host) {
    this.part = part;
    // How many steps are shown, or null for all of them. New steps go in after these.
    this.shown = null;
    const control = (node) => {
      node.record = make("span", { class: "record" });
      node.button = make("button", { type: "button", class: "cover", onclick: () => this.ask(node) });
      node.button.addEventListener("keydown", (event) => {
        if (folded(event.key) === "x" && !event.ctrlKey && !event.metaKey) this.toggleCut(node);
      });
      return make("span", {}, node.record, node.button);
    };
    this.tree = new GivenTree(part, spec.tree, { width: 62, lines: 3, control });
    this.tree.navigateBy(".cover");
    this.tree.nodes.filter((node) => node.parent).forEach((node) => this.addEdge(node));
    this.list = make("ol", { class: "steps", "aria-label": `Your steps for ${part}` });
    const help =
      "Click a node, or press Enter on it, to record its next v, α and β. Click an edge, or press X on the node " +
      "below it, to cut it. The arrow keys move around the tree. For infinity, type inf or -inf.";
    host.append(make("p", { class: "aside keys" }, help), this.form(), this.tree.canvas.element, this.stepper(), this.list);
  }

  addEdge(node) {
    const { canvas } = this.tree;
    const onclick = () => this.toggleCut(node);
    canvas.figure.append(make("path", { class: "grip", d: canvas.edge(node.parent, node), onclick }));
    node.scissors = make("button", { type: "button", class: "scissors", tabindex: -1, onclick }, "✕");
    node.scissors.setAttribute("aria-label", `Cut the edge to ${node.name}`);
    const x = (canvas.centre(node.parent) + 2 * canvas.centre(node)) / 3;
    node.scissors.style.transform = `translate(${x}px, ${canvas.top(node) - 13}px)`;
    canvas.surface.append(node.scissors);
  }

  form() {
    this.title = make("b");
    this.inputs = Object.fromEntries(Object.keys(TRACE_FIELDS).map((name) => [name, field({ name, size: 4 })]));
    const onsubmit = (event) => {
      event.preventDefault();
      this.record();
      this.node.button.focus();
    };
    const oninput = () => (this.unrecorded = true);
    const onfocusout = ({ relatedTarget }) => {
      if (this.unrecorded && document.hasFocus() && !this.controls.contains(relatedTarget)) this.record();
    };
    const onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      this.unrecorded = false;
      this.node.button.focus();
    };
    this.controls = make(
      "fieldset",
      { class: "toolbar", disabled: "" },
      this.title,
      ...Object.entries(TRACE_FIELDS).map(([name, symbol]) => make("label", {}, `${symbol} `, this.inputs[name])),
      // Safari gives a clicked button no focus, which would record the step twice.
      make("button", { class: "main", onmousedown: (event) => event.preventDefault() }, "Record"),
    );
    this.title.textContent = "Choose a node";
    return make("form", { onsubmit, oninput, onfocusout, onkeydown }, this.controls);
  }

  stepper() {
    this.place = make("span");
    this.back = button("◀ Back", () => this.goTo(this.count - 1));
    this.forward = button("Forward ▶", () => this.goTo(this.count + 1));
    this.erase = button("Delete this step", () => this.splice(this.count - 1, 1));
    return make("div", { class: "toolbar" }, this.back, this.place, this.forward, this.erase);
  }

  get count() {
    return Math.min(this.shown ?? Infinity, store.rows(this.part).length);
  }

  goTo(count) {
    const rows = store.rows(this.part);
    this.shown = count >= rows.length ? null : Math.max(0, count);
    this.render();
    announce(this.count ? `Step ${this.count}: ${this.describe(rows[this.count - 1])}` : "Before the first step.");
  }

  splice(start, removed, ...added) {
    if (start < 0) return;
    if (this.shown !== null) this.shown += added.length - removed;
    store.change(this.part, (rows) => { rows.splice(start, removed, ...added); });
  }

  // Each node's entries after the steps shown, and the branches cut by then.
  replay() {
    const states = new Map();
    const cuts = new Map();
    store.rows(this.part).slice(0, this.count).forEach((row, place) => {
      const node = this.tree.byName.get(folded(row.node));
      if (isCut(row)) cuts.set(node, place);
      else states.set(node, { ...states.get(node), ...row });
    });
    return { states, cuts };
  }

  ask(node) {
    if (!node.children.length) return announce(`${node.name} is a leaf, and needs no step. Press X to cut it.`);
    const own = this.replay().states.get(node) ?? {};
    this.node = node;
    this.controls.disabled = false;
    this.title.textContent = `Next step at ${node.name}`;
    for (const [name, input] of Object.entries(this.inputs)) {
      input.value = own[name] ?? "";
      input.setAttribute("aria-label", `${name} at ${node.name}`);
    }
    this.inputs.value.focus();
    this.inputs.value.select();
  }

  record() {
    this.unrecorded = false;
    const row = { node: this.node.name };
    for (const [name, input] of Object.entries(this.inputs)) setCell(row, name, input.value.trim());
    if (Object.keys(row).length > 1) this.splice(this.count, 0, row);
    announce(`Step ${this.count}: ${this.describe(row)}`);
  }

  toggleCut(node) {
    if (!node.parent) return;
    const place = this.replay().cuts.get(node);
    if (place === undefined) this.splice(this.count, 0, { node: node.name, value: "pruned" });
    else this.splice(place, 1);
    announce(`${node.name} is ${place === undefined ? "pruned" : "no longer pruned"}.`);
  }

  entries(row) {
    return Object.entries(TRACE_FIELDS).filter(([name]) => row[name]).map(([name, symbol]) => `${symbol} ${pretty(row[name])}`);
  }

  describe(row) {
    return `${row.node ?? "no node"}: ${isCut(row) ? "pruned" : this.entries(row).join(", ")}`;
  }

  render() {
    const rows = store.rows(this.part);
    const { states, cuts } = this.replay();
    const latest = this.tree.byName.get(folded(rows[this.count - 1]?.node));
    for (const node of this.tree.nodes) {
      const entries = node.children.length ? this.entries(states.get(node) ?? {}) : [];
      node.pruned = cuts.has(node) || Boolean(node.parent?.pruned);
      node.record.textContent = entries.join("\n");
      node.button.setAttribute("aria-label", [node.description, ...entries, node.pruned && "pruned"].filter(Boolean).join(", "));
      node.element.classList.toggle("pruned", node.pruned);
      node.element.toggleAttribute("data-current", node === latest);
      node.scissors?.setAttribute("aria-pressed", cuts.has(node));
    }
    this.place.textContent = `Step ${this.count} of ${rows.length}`;
    // Not `disabled`, which would drop the keyboard's focus.
    for (const [control, off] of [[this.back, !this.count], [this.erase, !this.count], [this.forward, this.count === rows.length]]) {
      control.setAttribute("aria-disabled", off);
    }
    const item = (row, place) => {
      const state = place + 1 === this.count ? "current" : place < this.count ? "" : "ahead";
      return make("li", { class: state, onclick: () => this.goTo(place + 1) }, this.describe(row));
    };
    this.list.replaceChildren(...rows.map(item));
  }

  reveal(name) {
    return this.tree.reveal(name);
  }
}
