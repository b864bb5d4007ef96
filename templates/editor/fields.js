// The editors for one value, for free text, and for a table of rows.

class ValueEditor {
  constructor(part, spec, host) {
    this.part = part;
    const { choices } = spec.columns[0];
    const write = ({ target }) => store.change(part, () => (target.value.trim() ? [{ value: target.value }] : []), target);
    const label = { "aria-label": `Your answer to ${part}`, oninput: write };
    if (choices.length) {
      this.radios = choices.map((value) => make("input", { type: "radio", name: `part ${part}`, value, onchange: write }));
      const options = this.radios.map((radio) => make("label", {}, radio, ` ${radio.value}`));
      host.append(make("div", { class: "choices", role: "radiogroup", "aria-label": label["aria-label"] }, ...options));
    } else {
      this.input = host.appendChild(spec.shape === "text" ? make("textarea", { rows: 5, ...label }) : field(label));
    }
  }

  render() {
    const text = store.rows(this.part).flatMap((row) => row.value ?? Object.values(row)).join(this.input?.rows ? "\n" : ", ");
    if (this.input) setProperty(this.input, "value", this.input.value.trim() || text ? text : this.input.value);
    for (const radio of this.radios ?? []) radio.checked = folded(radio.value) === folded(text);
  }

  reveal() {}
}

class TableEditor {
  constructor(part, spec, host) {
    this.part = part;
    this.spec = spec;
    this.body = make("tbody");
    const heads = spec.columns.map((column) => make("th", { scope: "col" }, column.name));
    host.append(make("div", { class: "scroller" }, make("table", {}, make("thead", {}, make("tr", {}, ...heads)), this.body)));
    if (!spec.expected.length) host.append(button("Add a row", () => this.add()));
  }

  add() {
    store.change(this.part, (rows) => { rows.push({}); });
    this.body.lastChild.querySelector("input").focus();
  }

  render() {
    const { unique, expected } = this.spec;
    const rows = store.rows(this.part);
    const present = new Set(rows.map((row) => unique.map((name) => folded(row[name])).join("\n")));
    for (const names of expected.filter((names) => !present.has(names.map(folded).join("\n")))) {
      rows.push(Object.fromEntries(unique.map((name, place) => [name, names[place]])));
    }
    if (!rows.length) rows.push({});
    while (this.body.children.length > rows.length) this.body.lastChild.remove();
    while (this.body.children.length < rows.length) this.body.append(this.line(this.body.children.length));
    rows.forEach((row, place) => {
      for (const input of this.body.children[place].querySelectorAll("input")) {
        if (input.value.trim() !== (row[input.name] ?? "")) input.value = row[input.name] ?? "";
        const subject = expected.length ? unique.map((name) => row[name]).join(" against ") : `row ${place + 1}`;
        setAttribute(input, "aria-label", `${input.name} for ${subject}`);
      }
    });
  }

  line(place) {
    const { columns, unique, expected } = this.spec;
    const cell = ({ name, choices, example }) => {
      const oninput = ({ target }) => store.change(this.part, (rows) => setCell(rows[place], name, target.value.trim()), target);
      const onkeydown = ({ key }) => {
        if (key !== "Enter") return;
        const next = this.body.children[place + 1];
        if (next) next.querySelector("input:not([readonly])").focus();
        else if (!expected.length) this.add();
      };
      const fixed = expected.length && unique.includes(name) ? { readonly: "", tabindex: -1 } : {};
      const placeholder = example || (choices.length <= 4 ? choices.join(" / ") : "");
      return make("td", {}, field({ name, placeholder, oninput, onkeydown, ...fixed }));
    };
    const remove = button("Delete", () => store.change(this.part, (rows) => { rows.splice(place, 1); }));
    remove.setAttribute("aria-label", `Delete row ${place + 1}`);
    return make("tr", {}, ...columns.map(cell), expected.length ? "" : make("td", {}, remove));
  }

  reveal(name) {
    return this.body.children[store.rows(this.part).findIndex((row) => folded(row.node) === folded(name))];
  }
}
