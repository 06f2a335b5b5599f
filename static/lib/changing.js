// Decisions on a page that reloads to show them. The `outcome` macro then says what was done, and offers to undo it.

import { newKey, sendDecision, undoDecision } from "./confirming.js";
import { bindKeys } from "./keys.js";
import { recall } from "./preferences.js";

const outcome = document.getElementById("outcome");
const [message, undoButton, closeButton] = outcome.children;
const visit = newKey();
const keys = new Map();
let busy = false;

export function say(text, failed = false) {
  message.textContent = text;
  outcome.classList.toggle("error", failed);
  outcome.hidden = false;
  undoButton.hidden = undoButton.disabled = true;
  message.focus({ preventScroll: true });
}

/** Run `step` unless another is under way. If it returns `{ text, id }`, reload and say so. */
export async function change(step) {
  if (busy) return;
  busy = true;
  try {
    const done = await step();
    if (done) {
      history.replaceState(done, "");
      return location.reload();
    }
  } catch (error) {
    say(`Not saved. ${error.message}`, true);
  }
  busy = false;
}

/** A step for `change`: send a decision. Without a `text` for it, the server says what it did. */
export async function decide(text, body, url = outcome.dataset.decisions) {
  const name = JSON.stringify([url, body]);
  if (!keys.has(name)) keys.set(name, `${visit}-${keys.size}`);
  const receipt = await sendDecision(url, { ...body, key: keys.get(name) });
  return receipt && { text: text ?? receipt.message ?? "Saved.", id: receipt.id };
}

export function undo(id) {
  change(async () => {
    return { text: await undoDecision(outcome.dataset.decisions, id) };
  });
}

const done = history.state;
if (done?.text) {
  history.replaceState(null, "");
  say(done.text);
  undoButton.hidden = undoButton.disabled = !done.id;
  undoButton.addEventListener("click", () => undo(done.id));
}
closeButton.addEventListener("click", () => (outcome.hidden = undoButton.disabled = true));
bindKeys(() => recall("keys") !== "false");
