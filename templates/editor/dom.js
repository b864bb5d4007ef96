// Builds elements. Text only ever enters the page as text.

function make(tag, attributes = {}, ...children) {
  const inFigure = ["svg", "path"].includes(tag);
  const element = inFigure ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const byId = (id) => document.getElementById(id);
const button = (label, onclick) => make("button", { type: "button", onclick }, label);
const field = (attributes) => make("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
const folded = (text) => (text ?? "").normalize("NFKC").trim().toLowerCase();

// These two skip what is already so, which keeps the caret in place and a large tree quick.
function setProperty(element, name, value) {
  if (element[name] !== value) element[name] = value;
}

function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function announce(text) {
  byId("announcer").textContent = text;
}

function say(text) {
  byId("status").textContent = text;
}
