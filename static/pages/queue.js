// The list of open items: ticking them, and deciding on several at once.

import { change, decide } from "../lib/changing.js";
import { previewed, previewedExact } from "../lib/confirming.js";

const list = document.getElementById("queue");
const all = document.getElementById("all");
const boxes = [...document.querySelectorAll("input[name=item]")];
const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
let previous;

function tick({ target, shiftKey }) {
  let run = target === all ? boxes : [];
  if (target !== all) {
    const at = boxes.indexOf(target);
    if (shiftKey && previous !== undefined) run = boxes.slice(Math.min(at, previous), Math.max(at, previous) + 1);
    previous = at;
  }
  for (const box of run) box.checked = target.checked;
  const count = ticked().length;
  Object.assign(all, { checked: count === boxes.length, indeterminate: count > 0 && count < boxes.length });
  document.getElementById("ticked").textContent = count ? `${count} ticked` : "";
  for (const button of list.querySelectorAll("[data-action]")) button.disabled = !count;
}

function decideTicked(button) {
  const body = { action: button.dataset.action, items: ticked() };
  const name = button.textContent;
  const what = body.items.length === 1 ? "1 item" : `${body.items.length} items`;
  change(async () => {
    if (!("takes" in button.dataset)) return decide(null, body);
    const agreed = await previewed(list.dataset.preview, body, `${name} for ${what}?`, name);
    return agreed && decide(null, agreed);
  });
}

list?.addEventListener("click", (event) => {
  if (event.target.type === "checkbox") tick(event);
  else if (event.target.dataset.action) decideTicked(event.target);
});

document.getElementById("keep-one-of-each")?.addEventListener("click", ({ target }) => {
  change(async () => {
    const agreed = await previewedExact(target);
    return agreed && decide(null, agreed, target.dataset.url);
  });
});
