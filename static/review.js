// The review loop: show an item, save a decision, show the next. One request is under way at a time.

import { renewToken, request } from "./http.js";
import { bindKeys } from "./keys.js";
import { announce, confirmed, element, hideProblem, show, showNote, showProblem } from "./review-screen.js";

// Nobody reads an item this quickly: a press that comes sooner was meant for the one before.
const SEEN_AFTER_MS = 300;
const HELD_POLL_SECONDS = 3;

const root = element("review");
const urls = root.dataset;
const orderButtons = [...root.querySelectorAll("[data-order]")];
const orders = orderButtons.map((button) => button.dataset.order);

let order = orders.includes(recall("order")) ? recall("order") : orders[0];
let stage = null; // The server's answer that is on screen; null once a change has outdated it.
let showing = ""; // Names this showing of the item, so that a decision sent again has the same key.
let seen = false;
let busy = false;
let retry = null; // Repeats the step that failed.
let timer;

// Preferences last in this browser, for this person. With storage switched off they last for the visit.
function recall(name) {
  try {
    return localStorage.getItem(`dechaff.${urls.user}.${name}`);
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`dechaff.${urls.user}.${name}`, value);
  } catch {
    // See `recall`.
  }
}

function showReadiness() {
  root.setAttribute("aria-busy", busy || (stage?.item != null && !seen));
}

/** Run `step` unless another is under way. If it fails, say `failure` and offer it again. */
async function attempt(failure, step) {
  if (busy) return;
  busy = true;
  showReadiness();
  let next;
  try {
    if (retry) await renewToken().catch(() => {});
    next = await step();
    retry = null;
    hideProblem();
  } catch (error) {
    retry = () => attempt(failure, step);
    showProblem(failure, error);
  }
  busy = false;
  if (next) await load(next);
  showReadiness();
}

/** Show the next item. `outcome` says what led here; `note` is shown as well as spoken. */
function load({ query = {}, outcome = "", note = "", poll = false } = {}) {
  if (!poll) stage = null;
  return attempt(`${outcome} The next item could not be loaded.`, async () => {
    const answer = await request(urls.next, { method: "POST", body: { order, ...query } });
    if (answer.html !== stage?.html) {
      show(answer.html);
      showNote(note);
      announce(`${outcome} ${note}`);
    }
    stage = answer;
    showing = crypto.getRandomValues(new Uint32Array(4)).join("-");
    seen = false;
    clearTimeout(timer);
    if (stage.item !== null) {
      timer = setTimeout(() => {
        seen = true;
        showReadiness();
      }, SEEN_AFTER_MS);
    } else if (stage.retry_after !== null) {
      timer = setTimeout(() => busy || load({ poll: true }), 1000 * HELD_POLL_SECONDS);
    }
  });
}

function decide(action) {
  if (stage?.item == null || !seen) return;
  const body = { item: stage.item, action, key: `${showing}-${action}` };
  if (action === "keep-one") body.keeper = root.querySelector("input[name=keeper]:checked")?.value;
  const save = async () => {
    try {
      await request(urls.decisions, { method: "POST", body });
      return { outcome: `Saved: ${action}.` };
    } catch (error) {
      if (error.body.confirm && !body.confirm) {
        if (!(await confirmed(error.message))) return null;
        body.confirm = true;
        return save();
      }
      if (error.status === 409 || error.status === 404) return { note: `Not saved. ${error.message}` };
      throw error;
    }
  };
  attempt("Not saved.", save);
}

function undo() {
  const last = stage?.last;
  if (!last) return;
  attempt("Not undone.", async () => {
    await request(`${urls.decisions}/${last.id}`, { method: "DELETE" });
    return { query: { prefer: last.item }, note: `Undone: ${last.action.replace("-", " ")}.` };
  });
}

function unskip() {
  attempt("Not brought back.", async () => {
    await request(urls.unskip, { method: "POST" });
    return { outcome: "Skipped items are back." };
  });
}

function keepOneOfEach() {
  const body = { key: `${showing}-each` };
  attempt("Not saved.", async () => {
    try {
      await request(urls.keepOneOfEach, { method: "POST", body });
      return { note: "Kept one of every exact group." };
    } catch (error) {
      if (error.status === 409) return { note: `Not saved. ${error.message}` };
      throw error;
    }
  });
}

function showOrder() {
  for (const button of orderButtons) button.setAttribute("aria-pressed", button.dataset.order === order);
}

function setOrder(chosen) {
  if (busy) return;
  order = chosen;
  remember("order", order);
  showOrder();
  load({ query: { fresh: true }, outcome: `Order: ${order}.` });
}

const commands = { undo, unskip, "keep-one-of-each": keepOneOfEach, retry: () => retry?.(), "open-help": () => element("help").showModal() };
root.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.action) decide(button.dataset.action);
  else if (button?.dataset.order) setOrder(button.dataset.order);
  else commands[button?.id]?.();
});

const useKeys = element("use-keys");
useKeys.checked = recall("keys") !== "false";
useKeys.addEventListener("change", () => remember("keys", useKeys.checked));
bindKeys(() => useKeys.checked, { o: () => setOrder(orders[(orders.indexOf(order) + 1) % orders.length]) });

showOrder();
// An item still held from an earlier visit may have come from another order.
load({ query: { fresh: true } });
