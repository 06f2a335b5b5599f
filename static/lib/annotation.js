// What the review, labelling and suspects pages share: the behaviour of templates/annotation/frame.html.

import { renewToken } from "./http.js";
import { bindKeys } from "./keys.js";
import { recall, remember } from "./preferences.js";
import { element, hideProblem, showProblem } from "./screen.js";

// Nobody reads this quickly: a press that comes sooner was meant for what stood there before.
const SEEN_AFTER_MS = 300;
const POLL_MS = 3000;

/** Runs a page's steps one at a time, and knows when what it shows may be answered. */
export class AnnotationPage {
  /** Whether a step is under way. */
  busy = false;
  /** Whether what is on screen has been there long enough to be read. */
  seen = true;
  #root;
  #retry = null; // Repeats the step that failed.
  #timer;

  /** `commands` are called by their buttons' ids, and `keys` by keys that have no button. */
  constructor(root, commands, keys) {
    this.#root = root;
    const all = {
      retry: () => this.#retry?.(),
      "open-help": () => element("help").showModal(),
      "open-guidelines": () => element("guidelines").showModal(),
      ...commands,
    };
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      // A key reaches a hidden button too.
      if (button && !button.hidden) all[button.id]?.();
    });
    const useKeys = element("use-keys");
    useKeys.checked = recall("keys") !== "false";
    useKeys.addEventListener("change", () => remember("keys", useKeys.checked));
    bindKeys(() => this.takesKeys, keys);
  }

  get takesKeys() {
    return element("use-keys").checked;
  }

  /** Run `step` unless another is under way, then the step that it returns. If it fails, say `failure` and offer it again. */
  async attempt(failure, step) {
    if (this.busy) return;
    this.busy = true;
    this.#showReadiness();
    let next;
    try {
      if (this.#retry) await renewToken().catch(() => {});
      next = await step();
      this.#retry = null;
      hideProblem();
    } catch (error) {
      this.#retry = () => this.attempt(failure, step);
      showProblem(failure, error);
    }
    this.busy = false;
    await next?.();
    this.#showReadiness();
  }

  /** Unless `send` gives nothing, go on to `load` with `saved`, or with a note if the question has gone meanwhile. */
  save(send, load, saved) {
    return this.attempt("Not saved.", async () => {
      try {
        return (await send()) ? () => load(saved) : null;
      } catch (error) {
        if (error.status === 409 || error.status === 404) return () => load({ note: `Not saved. ${error.message}` });
        throw error;
      }
    });
  }

  /** A question has just come on screen. */
  asked() {
    this.seen = false;
    this.#later(SEEN_AFTER_MS, () => {
      this.seen = true;
      this.#showReadiness();
    });
  }

  /** There is nothing to ask. Call `poll`, if given, after a while. */
  wait(poll, ms = POLL_MS) {
    this.seen = true;
    this.#later(ms, () => this.busy || poll?.());
  }

  #later(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #showReadiness() {
    this.#root.ariaBusy = this.busy || !this.seen;
  }
}
