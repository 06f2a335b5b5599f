// The review loop: show an item, save a decision, show the next. One request is under way at a time.

import { confirmed, newKey, sendDecision, undoDecision } from "../lib/confirming.js";
import { AnnotationPage } from "../lib/annotation.js";
import { request } from "../lib/http.js";
import { announce, element, show, showNote } from "../lib/screen.js";
import { Span } from "./review-span.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

const root = element("review");
const urls = root.dataset;
const orderButtons = [...root.querySelectorAll("[data-order]")];
const kinds = element("kind");

let order = root.dataset.preferred;
let stage = null; // The server's answer that is on screen; null once a change has outdated it.
let span = null; // For a passage or a pattern: what the reviewer has made of it, which the screen may not show yet.
let spanShown = "";
let showing = ""; // Names this showing of the item, so that a decision sent again has the same key.
let adjusting = false;

const spanWanted = () => JSON.stringify(span?.fields ?? null);

/** Show the next item, which is asked for unless it is `ready`. `outcome` says what led here; `note` is shown as well as spoken. */
function load({ ready, query = {}, outcome = "", note = "", missed = "", poll = false } = {}) {
  if (!poll) stage = null;
  return page.attempt(`${outcome} The next item could not be loaded.`, async () => {
    const answer = ready ?? (await request(urls.next, { method: "POST", body: { order, kind: kinds.value, ...query } }));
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
    if (stage.item !== null) page.asked();
    else page.wait(stage.retry_after === null ? null : () => load({ poll: true }));
  });
}

/** Change the span, and show its counts. Presses that come meanwhile add up, and are shown next. */
function adjust(change) {
  if (!stage || !span || (page.busy && !adjusting)) return;
  change();
  page.attempt("The counts could not be updated.", async () => {
    adjusting = true;
    try {
      for (let wanted; span && (wanted = spanWanted()) !== spanShown; spanShown = wanted) {
        const { tokens: [start], extent } = stage.span;
        stage = await request(urls.adjust, { method: "POST", body: { item: stage.item, order, ...span.fields } });
        showing = newKey();
        show(stage);
        // Keep in sight the end that moved.
        if (span.within && start === stage.span.tokens[0]) element("passage").scrollTop = element("passage").scrollHeight;
        if (extent !== stage.span.extent) element(`extent-${stage.span.extent}`)?.scrollIntoView({ block: "nearest" });
        announce("");
      }
    } finally {
      adjusting = false;
    }
  });
}

function nextExtent() {
  adjust(() => span.nextExtent([...root.querySelectorAll("[data-extent]")].map((button) => button.dataset.extent)));
}

function trim() {
  if (!page.busy && stage?.trimmed) adjust(() => ([span.start, span.stop] = stage.trimmed));
}

/** `agree` asks what must be asked, and returns the body to send or null. The outcome is spoken, or `shown` too. */
function save(url, agree, shown = false) {
  let receipt;
  const send = async () => {
    const body = await agree();
    return (receipt = body && (await sendDecision(url, Object.assign(body, { order, kind: kinds.value }))));
  };
  const saved = () => ({ ready: receipt.next, [shown ? "note" : "outcome"]: receipt.message ?? "Saved." });
  page.save(send, (refusal) => load(refusal ?? saved()));
}

const tickedKeeper = () => root.querySelector("input[name=keeper]:checked")?.value;

function decide(data) {
  const { action, ask, documents } = data;
  if (stage?.item == null || !page.seen || spanShown !== spanWanted()) return;
  const body = { item: stage.item, items: stage.items, action, key: `${showing}-${action}`, at_most: documents, ...span?.fieldsFor(data) };
  if ("keepsOne" in data) body.keeper = tickedKeeper();
  save(urls.decide, async () => (!ask || (await confirmed("Leave no text?", ask, "Empty them"))) && body, stage.items.length > 0);
}

function undo() {
  const last = stage?.last;
  if (!last) return;
  page.attempt("Not undone.", async () => {
    const note = await undoDecision(urls.decisions, last.id);
    return () => load({ query: { prefer: last.item }, note });
  });
}

function unskip() {
  page.attempt("Not brought back.", async () => {
    await request(urls.unskip, { method: "POST" });
    return () => load({ outcome: "Skipped items are back." });
  });
}

function showOrder() {
  for (const button of orderButtons) button.setAttribute("aria-pressed", button.dataset.order === order);
  root.classList.toggle("leak", order === "leak");
}

async function setOrder(chosen) {
  if (page.busy) return;
  order = chosen;
  showOrder();
  load({ query: { fresh: true, remember: true }, outcome: `Order: ${order}.` });
}

function nextOrder() {
  const orders = orderButtons.filter((button) => !button.disabled).map((button) => button.dataset.order);
  setOrder(orders[(orders.indexOf(order) + 1) % orders.length]);
}

function setKind(index) {
  if (page.busy) return;
  kinds.selectedIndex = index % kinds.length;
  load({ query: { fresh: true }, outcome: `${kinds.selectedOptions[0].text}.` });
}

const commands = {
  undo,
  unskip,
  trim,
  reset: () => adjust(() => span.reset()),
  "all-kinds": () => setKind(0),
};
const page = new AnnotationPage(root, commands, { o: nextOrder, f: () => setKind(kinds.selectedIndex + 1), e: nextExtent });
root.addEventListener("click", (event) => {
  const data = event.target.closest("button")?.dataset ?? {};
  if (data.action) decide(data);
  else if (data.order) setOrder(data.order);
  else if (data.edge) adjust(() => span.move(data.edge, Number(data.by)));
  else if (data.extent) adjust(() => (span.extent = data.extent));
});
// A list that kept the focus after a click would take the next keys for itself.
let clicked = false;
for (const type of ["pointerdown", "keydown"]) kinds.addEventListener(type, () => (clicked = type === "pointerdown"));
kinds.addEventListener("change", () => {
  setKind(kinds.selectedIndex);
  if (clicked) element("main").focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  // A radio button takes no letters, so the shortcuts may have them: choose a keeper, then press K.
  if (event.target.type === "radio" && /^\S$/.test(event.key)) root.dispatchEvent(new KeyboardEvent("keydown", event));
  const keepers = [...root.querySelectorAll("input[name=keeper]")];
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step && keepers.length && page.takesKeys && !event.target.closest("input, select, dialog")) {
    event.preventDefault();
    const next = keepers.at((keepers.findIndex((radio) => radio.checked) + step) % keepers.length);
    next.focus();
    next.click();
  }
  const by = ARROWS[event.key];
  if (!by || !span?.within || !page.takesKeys || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("select, dialog, header")) return;
  event.preventDefault();
  adjust(() => span.move(event.shiftKey ? "start" : "stop", by));
});

showOrder();
const prefer = new URLSearchParams(location.search).get("item")?.match(/^\d{1,18}$/)?.[0];
history.replaceState(null, "", location.pathname);
// An item still held from an earlier visit may have come from another order.
load({ query: { fresh: true, prefer }, missed: prefer && "That item is settled, or someone else holds it. This is the next one." });
