// Shows a script on paper, opened at one part's answer. The rest of it is only a scroll away.

/** @import { Script } from "#desk/types.js" */

import { make } from "#widgets/dom.js";
import { byId } from "#widgets/messages.js";

// In points: the margin that may be out of view at each side, and what is shown above and below the answer.
const MARGIN = 36;
const AROUND = 8;
// In pixels to a point. Handwriting is hard to read below the first, and the picture blurs above the second.
const LEAST_SCALE = 0.85;
const MOST_SCALE = 2;

export class ScriptView {
  /** @param {Script} script */
  constructor(script) {
    this.script = script;
    this.host = byId("script", HTMLElement);
    this.toggle = byId("whole-page", HTMLButtonElement);
    /** @type {Map<string, HTMLElement>} By key. */
    this.pages = new Map(script.pages.map((page) => [page.key, this.#page(page)]));
    this.host.append(...this.pages.values());
    this.#markPlace();
    this.toggle.addEventListener("click", () => {
      this.toggle.ariaPressed = String(this.toggle.ariaPressed !== "true");
      this.#fit();
    });
    document.getElementById("to-extra")?.addEventListener("click", () => this.#nextExtra());
    this.extra = -1;
    this.#fit();
    new ResizeObserver(() => this.#fitIfResized()).observe(this.host);
    this.#loadWhenSeen();
  }

  /** The key of the answer's page, and the middle of the answer as a share of its height. */
  get middle() {
    const [[number, top], [lastNumber, bottom]] = this.script.place ?? [
      [1, 0],
      [1, 0],
    ];
    const page = this.script.pages.find((each) => each.number === number) ?? this.script.pages[0];
    return { page: page?.key ?? "", y: (number === lastNumber ? (top + bottom) / 2 : top) / this.script.size[1] };
  }

  /** @param {Script["pages"][number]} page */
  #page({ key, number }) {
    const picture = make("img", { alt: number ? `Page ${number}` : "An extra page", draggable: "false" });
    const element = make("div", { class: "script-page", "data-key": key }, picture);
    element.style.aspectRatio = this.script.size.join("/");
    for (const { centre, state } of this.script.boxes.filter((box) => box.page === key)) {
      const ring = make("span", { class: `read ${state}`, title: state === "ticked" ? "Read as ticked" : "In doubt" });
      const [left, top] = centre.map((length, axis) => `${(100 * length) / this.script.size[axis]}%`);
      Object.assign(ring.style, { left, top });
      element.append(ring);
    }
    return element;
  }

  /** A bar beside the answer, on each page that it covers. */
  #markPlace() {
    if (!this.script.place) return;
    const [[first, top], [last, bottom]] = this.script.place;
    const height = this.script.size[1];
    for (const { key, number } of this.script.pages.filter((page) => first <= page.number && page.number <= last)) {
      const bar = make("span", { class: "place" });
      bar.style.top = `${number === first ? (100 * top) / height : 0}%`;
      bar.style.bottom = `${number === last ? 100 - (100 * bottom) / height : 0}%`;
      this.pages.get(key)?.append(bar);
    }
  }

  #fitIfResized() {
    if (this.fitted !== `${this.host.offsetWidth} ${this.host.offsetHeight}`) this.#fit();
  }

  #fit() {
    const { host, script } = this;
    const [width, height] = script.size;
    const [[first, top], [last, bottom]] = script.place ?? [
      [1, 0],
      [1, height],
    ];
    const isWhole = this.toggle.ariaPressed === "true";
    const tall = isWhole ? height : (first === last ? bottom : height) - top + 2 * AROUND;
    const across = host.clientWidth / (width - 2 * MARGIN);
    const down = isWhole ? host.clientHeight / tall : Math.max(host.clientHeight / tall, LEAST_SCALE);
    const scale = Math.min(across, down, MOST_SCALE);
    host.style.setProperty("--page-width", `${scale * width}px`);
    this.fitted = `${host.offsetWidth} ${host.offsetHeight}`;
    // Spare room goes above the answer, where its question is. A short answer's box is at the foot of its room.
    const spare = host.clientHeight - scale * tall;
    const start = isWhole ? 0 : scale * (top - AROUND) - (spare > 0 ? spare / 2 : script.isShort ? spare : 0);
    host.scrollTo(
      (scale * width - host.clientWidth) / 2,
      (this.pages.get(this.middle.page)?.offsetTop ?? 0) + Math.max(start, 0),
    );
  }

  #nextExtra() {
    const extras = this.script.pages.filter((page) => page.isForThis);
    this.extra += 1;
    if (this.extra < extras.length)
      return void (this.host.scrollTop = this.pages.get(extras[this.extra].key)?.offsetTop ?? 0);
    this.extra = -1;
    this.#fit();
  }

  /** The browser's own lazy loading would fetch half of the script for every answer. */
  #loadWhenSeen() {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
          const key = target.getAttribute("data-key") ?? "";
          target.querySelector("img")?.setAttribute("src", `picture?${new URLSearchParams({ key })}`);
          observer.unobserve(target);
        }
      },
      { root: this.host },
    );
    for (const page of this.pages.values()) observer.observe(page);
  }
}
