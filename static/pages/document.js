// A document's page: deciding on selected text, and sparing the document from a decision.

import { change, decide, say, undo } from "../lib/changing.js";
import { request } from "../lib/http.js";
import { bindPhrase } from "../lib/phrase.js";
import { TokenSelection } from "./selecting.js";

const SETTLED_MS = 150;

const text = document.getElementById("text");
const panel = document.getElementById("phrase");
const selection = new TokenSelection(text);
let wanted = null;
let timer;

/** Show the counts for `phrase`, or close the panel. Its buttons do nothing until they describe that phrase. */
function look(phrase, delay = 0) {
  wanted = phrase;
  selection.mark(phrase);
  clearTimeout(timer);
  panel.ariaBusy = "true";
  if (phrase) timer = setTimeout(() => show(phrase), delay);
  else panel.hidden = true;
}

async function show(phrase) {
  try {
    const { html } = await request(`${text.dataset.phrase}?${new URLSearchParams(phrase)}`);
    if (phrase !== wanted) return;
    const focused = panel.contains(document.activeElement) && document.activeElement.id;
    Object.assign(panel, { innerHTML: html, hidden: false, ariaBusy: "false" });
    panel.parentElement.scrollTop = 0;
    if (focused) document.getElementById(focused)?.focus();
    document.getElementById("announcer").textContent = panel.querySelector("h2").textContent;
  } catch (error) {
    if (phrase !== wanted) return;
    look(null);
    say(`The selection could not be counted. ${error.message}`, true);
  }
}

document.addEventListener("selectionchange", () => {
  const span = selection.read();
  if (!span && !text.contains(getSelection().focusNode)) return;
  if (span?.start !== wanted?.start || span?.stop !== wanted?.stop) look(span, SETTLED_MS);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) look(null);
  if (event.key === "Enter" && event.target === text && !panel.hidden) panel.focus();
});
bindPhrase(panel, (extent) => look({ ...wanted, extent }));

const form = document.getElementById("relabel");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const labels = new FormData(form).getAll("label").filter((name) => name.trim());
  // Where a document has one label, a name that is typed takes the place of the one that is ticked.
  if (form.dataset.several !== "true") labels.splice(0, labels.length - 1);
  const body = { document: text.dataset.document, labels, was: JSON.parse(form.dataset.was), renamed: form.dataset.renamed };
  change(() => decide(labels.length ? `Labelled ${labels.join(" + ")}.` : "It has no label now.", body, form.action));
});

document.addEventListener("click", ({ target }) => {
  const { spare, unspare } = target.dataset;
  if (spare) change(() => decide(null, { document: text.dataset.document }, spare));
  if (unspare) undo(unspare);
});
