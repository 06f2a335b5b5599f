// Renaming labels. The server previews every edit, and the button sends just what was last previewed.

import { change, decide, undo } from "../lib/changing.js";
import { make } from "../lib/elements.js";
import { request } from "../lib/http.js";

const PAUSE_MS = 150;
const LISTED = 100;
const [form, preview, after, apply] = ["names", "preview", "after", "apply"].map((id) => document.getElementById(id));
const invitation = preview?.textContent;
const rows = [...document.querySelectorAll("[data-label]")];
const inputsOf = (row) => row.querySelectorAll("input");
let previewed = null;
let edits = 0;

function changes() {
  return rows.flatMap((row) => {
    const [name, drop] = inputsOf(row);
    return drop.checked || name.value.trim() ? [[JSON.parse(row.dataset.label), drop.checked ? null : name.value]] : [];
  });
}

function show(text, labels = {}, failed = false) {
  preview.textContent = text;
  preview.classList.toggle("failed", failed);
  const commonest = Object.entries(labels).sort((a, b) => b[1] - a[1]).slice(0, LISTED);
  const entry = ([name, count]) => [make("dt", { dir: "auto" }, name), make("dd", { className: "number" }, count.toLocaleString("en"))];
  after.replaceChildren(...commonest.flatMap(entry));
  after.tabIndex = after.scrollHeight > after.clientHeight ? 0 : -1;
}

async function refresh(edit) {
  if (edit !== edits) return;
  const wanted = changes();
  if (!wanted.length) return show(invitation);
  const body = { renames: Object.fromEntries(wanted), renamed: Number(form.dataset.renamed) };
  try {
    const answer = await request(form.dataset.preview, { method: "POST", body });
    if (edit !== edits) return;
    show(answer.message, answer.labels);
    [previewed, apply.disabled] = [body, false];
  } catch (error) {
    if (edit === edits) show(error.message, {}, true);
  }
}

form?.addEventListener("input", ({ target }) => {
  const row = target.closest("tr");
  const [typed, ticked] = inputsOf(row);
  for (const each of row.id === "every" ? [row, ...rows] : [row]) {
    const [name, drop] = inputsOf(each);
    if (target === ticked) name.disabled = drop.checked = ticked.checked;
    else if (name !== typed) name.value = typed.value;
  }
  [previewed, apply.disabled] = [null, true];
  setTimeout(refresh, PAUSE_MS, ++edits);
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (previewed) change(() => decide(null, previewed, form.action));
});

document.addEventListener("click", ({ target }) => target.dataset.undo && undo(target.dataset.undo));
