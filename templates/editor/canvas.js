// A scrolling surface on which a tree lays itself out.

const MARGIN = 12;

class Canvas {
  constructor(label, slot) {
    this.slot = slot;
    this.edges = make("path", { class: "edges" });
    this.sets = make("path", { class: "sets" });
    this.figure = make("svg", { "aria-hidden": "true" }, this.edges, this.sets);
    this.surface = make("div", { class: "surface" }, this.figure);
    this.element = make("div", { class: "canvas", role: "group", "aria-label": label }, this.surface);
  }

  // Gives each of `{children}` a column `x` and a `depth`: every parent over the middle of its children.
  static arrange(root) {
    const free = [];
    const all = [];
    const measure = (node, depth) => {
      node.depth = depth;
      all.push(node);
      node.children.forEach((child) => measure(child, depth + 1));
      const least = free[depth] ?? 0;
      const wanted = node.children.length ? (node.children[0].x + node.children.at(-1).x) / 2 : least;
      node.x = Math.max(wanted, least);
      if (least > wanted) node.children.forEach((child) => shift(child, least - wanted));
      free[depth] = node.x + 1;
    };
    const shift = (node, by) => {
      node.x += by;
      free[node.depth] = Math.max(free[node.depth], node.x + 1);
      node.children.forEach((child) => shift(child, by));
    };
    measure(root, 0);
    return all;
  }

  centre(node) {
    return MARGIN + (node.x + 0.5) * this.slot.width;
  }

  top(node) {
    return MARGIN + node.depth * this.slot.height;
  }

  edge(parent, child) {
    return `M${this.centre(parent)} ${this.top(parent) + this.slot.node}L${this.centre(child)} ${this.top(child)}`;
  }

  // Each node has an `element`, and may have a `set`. Returns the nodes in reading order.
  show(root) {
    const nodes = Canvas.arrange(root);
    const lastInSet = new Map();
    let edges = "";
    let sets = "";
    let [width, height] = [0, 0];
    for (const node of nodes) {
      const place = `translate(${this.centre(node)}px, ${this.top(node)}px)`;
      if (node.element.placed !== place) node.element.style.transform = node.element.placed = place;
      for (const child of node.children) edges += this.edge(node, child);
      const other = node.set && lastInSet.get(node.set);
      const middle = (one) => `${this.centre(one)} ${this.top(one) + this.slot.node / 2}`;
      if (other) sets += `M${middle(other)}L${middle(node)}`;
      lastInSet.set(node.set, node);
      width = Math.max(width, this.centre(node) + this.slot.width / 2 + MARGIN);
      height = Math.max(height, this.top(node) + this.slot.node + 2 * MARGIN);
    }
    setAttribute(this.edges, "d", edges);
    setAttribute(this.sets, "d", sets);
    Object.assign(this.surface.style, { width: `${width}px`, height: `${height}px` });
    return nodes;
  }
}

// Where an arrow key leads from a node that knows its `parent`.
function neighbour(node, key) {
  const siblings = node.parent?.children ?? [node];
  const place = siblings.indexOf(node);
  return { ArrowUp: node.parent, ArrowDown: node.children[0], ArrowLeft: siblings[place - 1], ArrowRight: siblings[place + 1] }[key];
}

// In a text field, left and right move the caret until it reaches the end.
function leavesField(event) {
  const { value, selectionStart, selectionEnd } = event.target;
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return false;
  if (event.key === "ArrowLeft") return !selectionEnd;
  return event.key !== "ArrowRight" || selectionStart === undefined || selectionStart === value.length;
}
