// The labels to choose from: a key for each, a box to find or add one, and ticks where a document has several.

import { make } from "./elements.js";
import { element } from "./screen.js";

const MOST_MATCHES = 32;
const FEW = 8;

const folded = (name) => name.normalize("NFKC").toLowerCase();

export class Picker {
  #names = [];
  #keys = new Map(); // By label. The server deals them, so that they are the same at every visit.
  #ticked = new Set();
  #listed = [];
  #pointed = 0;
  #box = element("find");
  #give;
  several = false;

  /** `give(labels)` is called with an answer, and says whether it took it. */
  constructor(give) {
    this.#give = give;
    element("labels").addEventListener("click", ({ target }) => {
      const name = target.closest("button")?.value;
      if (name) this.#pick(name);
    });
    this.#box.addEventListener("input", () => this.#draw());
    this.#box.addEventListener("keydown", (event) => this.#typed(event));
  }

  /** Offer these pairs of label and key for a document that has just come. What is being typed for it already stays. */
  reset(labels) {
    this.#keys = new Map(labels);
    this.#names = [...this.#keys.keys()];
    this.#ticked.clear();
    if (!this.#names.length) this.#box.focus();
    else if (document.activeElement !== this.#box) this.#leave();
    this.#draw();
  }

  setSeveral(several) {
    this.several = several;
    if (!several) this.#ticked.clear();
    this.#draw();
  }

  /** Give the labels that are ticked, if any. */
  save() {
    if (this.#ticked.size && this.#give([...this.#ticked])) this.#leave();
  }

  /** Hand the keyboard to the document, so that keys give labels, arrows scroll and Enter saves. */
  #leave() {
    this.#box.value = "";
    this.#draw();
    element("document")?.focus({ preventScroll: true });
  }

  #pick(name) {
    if (!this.several) return this.#give([name]) && this.#leave();
    if (!this.#names.includes(name)) this.#names.push(name);
    if (!this.#ticked.delete(name)) this.#ticked.add(name);
    this.#leave();
    element("announcer").textContent = `Ticked: ${[...this.#ticked].join(", ") || "none"}.`;
  }

  #typed(event) {
    if (event.isComposing || event.repeat) return;
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const typed = this.#box.value.trim();
    if (by && typed) {
      this.#draw((this.#pointed + by + this.#listed.length) % this.#listed.length);
    } else if (event.key === "Enter") {
      if (typed) this.#pick(this.#listed[this.#pointed]);
      else this.save();
    } else if (event.key === "Escape") {
      this.#leave();
    } else if (event.key !== "/" || typed) {
      // The key that leads to this box is no part of a name, even when the box has the keyboard already.
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** The typed name, which Enter gives, and then the labels that hold it, the closest first. */
  #matching(typed) {
    const wanted = folded(typed);
    const distance = (name) => (folded(name) === wanted ? 0 : folded(name).startsWith(wanted) ? 1 : 2);
    const found = this.#names.filter((name) => folded(name).includes(wanted)).sort((a, b) => distance(a) - distance(b));
    return [...(found.length && !distance(found[0]) ? [] : [typed]), ...found.slice(0, MOST_MATCHES)];
  }

  #draw(pointed = 0) {
    const typed = this.#box.value.trim().replace(/\s+/g, " ");
    this.#pointed = pointed;
    this.#listed = typed ? this.#matching(typed) : this.#names.filter((name) => this.#keys.get(name) || this.#ticked.has(name));
    const buttons = this.#listed.map((name) => this.#button(name, typed));
    const more = this.#names.length - buttons.length;
    element("labels").replaceChildren(...buttons, ...(more > 0 && !typed ? [make("span", { className: "hint" }, `and ${more} more: press /`)] : []));
    element("labels").classList.toggle("few", this.#names.length <= FEW);
    element("save").hidden = !this.several;
    element("save").disabled = !this.#ticked.size;
    this.#box.placeholder = this.#names.length ? "Press / to find or add a label" : "Type the first label, then Enter";
    if (!typed) return;
    buttons[pointed].classList.add("pointed");
    buttons[pointed].scrollIntoView({ block: "nearest" });
    element("announcer").textContent = buttons[pointed].textContent;
  }

  #button(name, typed) {
    const key = this.#keys.get(name);
    const button = make("button", { type: "button", value: name, title: name }, make("bdi", {}, this.#names.includes(name) ? name : `Add “${name}”`));
    if (this.several) button.ariaPressed = this.#ticked.has(name);
    if (!typed && key) {
      button.dataset.key = button.ariaKeyShortcuts = key;
      button.append(make("kbd", { ariaHidden: "true" }, key.toUpperCase()));
    }
    return button;
  }
}
