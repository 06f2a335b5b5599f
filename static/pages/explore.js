// The Explore page: the map, and the panel that says what lies near a document, a word or a pasted text.

import { make } from "../lib/elements.js";
import { DocumentMap } from "./explore-map.js";
import { request } from "../lib/http.js";

const byId = (id) => document.getElementById(id);
const root = byId("explore");
let map;
let latest = 0;

function refuse(error) {
  Object.assign(byId("refusal"), { textContent: error?.message ?? "", hidden: !error });
}

async function ask(path, options) {
  const number = ++latest;
  const panel = byId("found");
  panel.ariaBusy = "true";
  try {
    const found = await request(`${root.dataset.url}/${path}`, options);
    if (number !== latest) return;
    refuse(null);
    // Both are made by the server's templates, which escape the documents' text.
    panel.innerHTML = found.panel;
    Object.assign(byId("dipped"), { innerHTML: found.dipped, hidden: !found.dipped.trim() });
    map.mark(found);
  } catch (error) {
    if (number === latest) refuse(error);
  } finally {
    if (number === latest) panel.ariaBusy = "false";
  }
}

/** Ask about a `document` or a `word`, and keep it in the address, so that going back returns to it. */
function show(kind, value) {
  history.replaceState(null, "", `?${new URLSearchParams({ [kind]: value })}`);
  return ask(`${kind}?${new URLSearchParams({ [kind === "word" ? "word" : "id"]: value })}`);
}

function drawLegend(documents, coloured) {
  const names = [...coloured.entries(), ["other", "Other labels"], ["none", "No label"]];
  const buttons = names.flatMap(([colour, name]) => {
    const count = documents.filter((each) => each.colour === colour).length;
    if (!count || (colour === "none" && count === documents.length)) return [];
    const button = make(
      "button",
      { type: "button", className: `small colour-${colour}`, ariaPressed: "false" },
      make("bdi", { className: "one-line" }, name),
      make("span", { className: "hint" }, count.toLocaleString("en")),
    );
    button.addEventListener("click", () => {
      const pressed = button.ariaPressed !== "true";
      for (const each of buttons) each.ariaPressed = String(pressed && each === button);
      map.only(pressed ? colour : null);
    });
    return [button];
  });
  byId("legend").replaceChildren(...buttons);
}

async function start() {
  const loading = request(`${root.dataset.url}/points`);
  for (const form of root.querySelectorAll("form")) form.addEventListener("submit", (event) => event.preventDefault());
  const { ids, labels, points, coloured } = await loading;
  const colourOf = (label) => (coloured.includes(label) ? coloured.indexOf(label) : label ? "other" : "none");
  const documents = ids.map((id, at) => ({ id, label: labels[at], point: points[at], colour: colourOf(labels[at]) }));
  map = new DocumentMap(byId("map"), documents, {
    onPoint: (each) => (byId("pointed").textContent = each ? [each.id, each.label].filter(Boolean).join(" · ") : ""),
    onChoose: (each) => show("document", each.id),
  });
  const selects = [byId("across"), byId("up")];
  const turn = () => map.along(...selects.map((each) => ({ index: each.selectedIndex, ...each.selectedOptions[0].dataset })));
  for (const select of selects) select.addEventListener("change", turn);
  turn();
  drawLegend(documents, coloured);

  byId("ask-word").addEventListener("submit", ({ target }) => show("word", target.word.value.trim()));
  byId("ask-text").addEventListener("submit", ({ target }) => {
    history.replaceState(null, "", location.pathname);
    ask("text", { method: "POST", body: { text: target.text.value } });
  });
  root.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-word], [data-document]");
    if (!button) return;
    await show(...Object.entries(button.dataset)[0]);
    byId("found").focus();
  });
  const query = new URLSearchParams(location.search);
  const kind = ["document", "word"].find((name) => query.has(name));
  if (kind) show(kind, query.get(kind));
}

document.querySelector("[data-at-once]")?.requestSubmit();
if (root) start().catch(refuse);
