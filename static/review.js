// The review loop: show an item, save a decision, show the next. One request is under way at a time.

import { confirmed, newKey, sendDecision } from "./confirming.js";
import { renewToken, request } from "./http.js";
import { bindKeys } from "./keys.js";
import { recall, remember } from "./preferences.js";
import { announce, element, hideProblem, show, showNote, showProblem } from "./review-screen.js";
import { Span } from "./review-span.js";

// Nobody reads an item this quickly: a press that comes sooner was meant for the one before.
const SEEN_AFTER_MS = 300;
const HELD_POLL_SECONDS = 3;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

const root = element("review");
const urls = root.dataset;
const orderButtons = [...root.querySelectorAll("[data-order]")];
const kinds = element("kind");

let order = root.dataset.preferred;
let leakUsed = root.dataset.leakUsed === "true";
let stage = null; // The server's answer that is on screen; null once a change has outdated it.
let span = null; // For a passage: what the reviewer has made of it, which the screen may not show yet.
let spanShown = "";
let showing = ""; // Names this showing of the item, so that a decision sent again has the same key.
let seen = false;
let busy = false;
let adjusting = false;
let retry = null; // Repeats the step that failed.
let timer;

const spanWanted = () => JSON.stringify(span?.fields ?? null);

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
function load({ query = {}, outcome = "", note = "", missed = "", poll = false } = {}) {
  if (!poll) stage = null;
  return attempt(`${outcome} The next item could not be loaded.`, async () => {
    const answer = await request(urls.next, { method: "POST", body: { order, kind: kinds.value, ...query } });
    if (missed && String(answer.item) !== query.prefer) note = missed;
    if (answer.html !== stage?.html) {
      show(answer);
      scrollTo(0, 0);
      showNote(note);
      announce(`${outcome} ${note}`);
    }
    stage = answer;
    span = stage.span && new Span(stage.span);
    spanShown = spanWanted();
    showing = newKey();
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

/** Change the span, and show its counts. Presses that come meanwhile add up, and are shown next. */
function adjust(change) {
  if (!stage || !span || (busy && !adjusting)) return;
  change();
  attempt("The counts could not be updated.", async () => {
    adjusting = true;
    try {
      for (let wanted; span && (wanted = spanWanted()) !== spanShown; spanShown = wanted) {
        stage = await request(urls.adjust, { method: "POST", body: { item: stage.item, order, ...span.fields } });
        showing = newKey();
        show(stage);
        // Keep in sight the end that moved.
        if (JSON.parse(wanted).start === JSON.parse(spanShown).start) element("passage").scrollTop = element("passage").scrollHeight;
        announce("");
      }
    } finally {
      adjusting = false;
    }
  });
}

function trim() {
  if (!busy && stage?.trimmed) adjust(() => ([span.start, span.stop] = stage.trimmed));
}

function save(url, body, saved, ask) {
  attempt("Not saved.", async () => {
    if (ask && !(await confirmed("Empty every copy?", ask, "Empty them"))) return null;
    try {
      return (await sendDecision(url, body)) && saved;
    } catch (error) {
      if (error.status === 409 || error.status === 404) return { note: `Not saved. ${error.message}` };
      throw error;
    }
  });
}

function decide({ action, ask }) {
  if (stage?.item == null || !seen || spanShown !== spanWanted()) return;
  const body = { item: stage.item, action, key: `${showing}-${action}`, ...span?.fieldsFor(action) };
  if (action === "keep-one") body.keeper = root.querySelector("input[name=keeper]:checked")?.value;
  save(urls.decisions, body, { outcome: `Saved: ${action}.` }, ask);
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

function showOrder() {
  for (const button of orderButtons) button.setAttribute("aria-pressed", button.dataset.order === order);
  root.classList.toggle("leak", order === "leak");
  element("steer").hidden = order !== "longest" || recall("chose-order") === "true";
}

async function setOrder(chosen) {
  if (busy) return;
  if (chosen === "leak" && !leakUsed) {
    const why = "It shows you labels from every fold. From now on, every report on this corpus will mention that it was used.";
    if (!(leakUsed = await confirmed("Use the order of label leaks?", why, "Use it"))) return;
  }
  order = chosen;
  remember("chose-order", true);
  showOrder();
  load({ query: { fresh: true, remember: true }, outcome: `Order: ${order}.` });
}

/** Leaks are left out, since merely passing through that order would be noted in reports. */
function nextOrder() {
  const orders = orderButtons.map((button) => button.dataset.order).filter((name) => name !== "leak");
  setOrder(orders[(orders.indexOf(order) + 1) % orders.length]);
}

function setKind(index) {
  if (busy) return;
  kinds.selectedIndex = index % kinds.length;
  load({ query: { fresh: true }, outcome: `${kinds.selectedOptions[0].text}.` });
}

const commands = {
  undo,
  unskip,
  trim,
  reset: () => adjust(() => span.reset()),
  retry: () => retry?.(),
  stay: () => setOrder(order),
  "take-gain": () => setOrder("gain"),
  "all-kinds": () => setKind(0),
  "keep-one-of-each": () => save(urls.keepOneOfEach, { key: `${showing}-each` }, { note: "Kept one of every exact group." }),
  "open-help": () => element("help").showModal(),
  "open-guidelines": () => element("guidelines").showModal(),
};
root.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const data = button?.dataset ?? {};
  if (data.action) decide(data);
  else if (data.order) setOrder(data.order);
  else if (data.edge) adjust(() => span.move(data.edge, Number(data.by)));
  else if (data.extent) adjust(() => (span.extent = data.extent));
  else commands[button?.id]?.();
});
// A list that kept the focus after a click would take the next keys for itself.
let clicked = false;
for (const type of ["pointerdown", "keydown"]) kinds.addEventListener(type, () => (clicked = type === "pointerdown"));
kinds.addEventListener("change", () => {
  setKind(kinds.selectedIndex);
  if (clicked) element("main").focus({ preventScroll: true });
});

const useKeys = element("use-keys");
useKeys.checked = recall("keys") !== "false";
useKeys.addEventListener("change", () => remember("keys", useKeys.checked));
bindKeys(() => useKeys.checked, { o: nextOrder, f: () => setKind(kinds.selectedIndex + 1), e: () => adjust(() => span.reachFurther()) });
document.addEventListener("keydown", (event) => {
  // A radio button takes no letters, so the shortcuts may have them: choose a keeper, then press K.
  if (event.target.type === "radio" && /^\S$/.test(event.key)) root.dispatchEvent(new KeyboardEvent("keydown", event));
  const by = ARROWS[event.key];
  if (!by || !span || !useKeys.checked || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("select, dialog")) return;
  event.preventDefault();
  adjust(() => span.move(event.shiftKey ? "start" : "stop", by));
});

showOrder();
const prefer = new URLSearchParams(location.search).get("item")?.match(/^\d{1,18}$/)?.[0];
history.replaceState(null, "", location.pathname);
// An item still held from an earlier visit may have come from another order.
load({ query: { fresh: true, prefer }, missed: prefer && "That item is settled, or someone else holds it. This is the next one." });
