// The loop of a page that gives labels: show a document, save its labels, show the next. One request is under way at a time.

import { newKey } from "./confirming.js";
import { AnnotationPage } from "./annotation.js";
import { request } from "./http.js";
import { Picker } from "./label-picker.js";
import { announce, element, show, showNote } from "./screen.js";

const JOB_POLL_MS = 500;

export class LabelLoop {
  /** The server's answer that is on screen; null once a change has outdated it. */
  stage = null;
  /** Sent with every request for a document. */
  query = {};
  picker = new Picker((labels) => this.give(labels));
  page;
  #root;
  #page;
  #showing = ""; // Names this showing of the document, so that an answer sent again has the same key.

  /**
   * `root` names the addresses in its `data-next`, `data-labels` and `data-decisions`. Of `page`, `commands` are called
   * by their buttons' ids, `present(stage)` for each new document, `saved()` for each answer, and `enter()` for that key.
   */
  constructor(root, page) {
    this.#root = root;
    this.#page = page;
    const commands = { undo: () => this.undo(), save: () => this.picker.save(), ...page.commands };
    this.page = new AnnotationPage(root, commands, { "/": () => element("find").focus() });
    document.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.repeat && !event.target.closest("a, button, dialog, header")) (page.enter ?? commands.save)();
    });
  }

  /** Whether there is a document to answer on, and it has been on screen long enough. */
  get ready() {
    return Boolean(this.stage?.question) && this.page.seen && !this.page.busy;
  }

  /** Whether nothing is under way, nor has failed to load. */
  get idle() {
    return Boolean(this.stage) && !this.page.busy;
  }

  /** Show the next document. `outcome` says what led here; `note` is shown as well as spoken. */
  load({ query = {}, outcome = "", note = "", poll = false } = {}) {
    if (!poll) this.stage = null;
    return this.page.attempt(`${outcome} The next document could not be loaded.`, async () => {
      const stage = await request(this.#root.dataset.next, { method: "POST", body: { ...this.query, ...query } });
      if (stage.html !== this.stage?.html) this.#present(stage, outcome, note);
      [this.stage, this.#showing] = [stage, newKey()];
      // With nothing to ask, look again: a lease may lapse, and a fit may still be running.
      if (stage.question) this.page.asked();
      else this.page.wait(() => this.load({ poll: true }), stage.running ? JOB_POLL_MS : undefined);
    });
  }

  /** Save these labels for the document on screen, and say whether they were taken. */
  give(labels) {
    if (!this.ready) return false;
    // Another answer after "Not saved" has another key, or it would pass for the first if that did arrive.
    const body = { ...this.stage.question, labels, key: `${this.#showing}-${JSON.stringify(labels)}` };
    const send = async () => {
      await request(this.#root.dataset.labels, { method: "POST", body });
      this.#page.saved?.();
      return true;
    };
    this.page.save(send, (what) => this.load(what), { outcome: `Saved: ${labels.join(", ") || "cannot tell"}.` });
    return true;
  }

  undo() {
    const last = this.stage?.last;
    if (!last) return;
    this.page.attempt("Not undone.", async () => {
      await request(`${this.#root.dataset.decisions}/${last.id}`, { method: "DELETE" });
      return () => this.load({ query: { prefer: last.document }, note: "Undone." });
    });
  }

  #present(stage, outcome, note) {
    show({ html: stage.html, item: "" });
    element("answer").hidden = !stage.question;
    this.picker.several ||= stage.multi;
    this.picker.reset(stage.labels);
    this.#page.present(stage);
    scrollTo(0, 0);
    showNote(note);
    announce(`${outcome} ${note}`);
  }
}
