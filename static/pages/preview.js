// The import page's preview: the first documents, and the lists that change how the files are read.

import { make } from "../lib/elements.js";

const $ = (id) => document.getElementById(id);
const ROLES = ["label", "id", "fold", "verdict"];
const LISTS = [...ROLES.map((role) => `${role}_column`), "label_separator", "label_level", "test_file", "encoding", "delimiter"];

/** The texts that were ticked. With none, they are found automatically. */
let ticked = [];
/** Those that the preview reads. */
let texts = [];

$("texts").addEventListener("change", ({ target: { value, checked } }) => {
  const boxes = [...$("texts").querySelectorAll("input")].map((box) => box.value);
  const others = texts.filter((name) => name !== value && boxes.includes(name));
  texts = ticked = checked ? boxes.filter((name) => name === value || others.includes(name)) : others;
});

$("mail").addEventListener("change", ({ target: { checked } }) => {
  ticked = checked ? ["subject", "body"] : [];
  if (!checked) for (const role of ROLES) $(`${role}_column`).selectedIndex = 0;
});

/** The first entry of every list is "automatic", which is sent as null; "" means no such column. */
export function readingChoices() {
  const lists = Object.fromEntries(LISTS.map((id) => [id, $(id).selectedIndex > 0 ? $(id).value : null]));
  return { ...lists, text_column: ticked.length ? ticked : null, no_label: $("no_label").value.split(",").map((value) => value.trim()).filter(Boolean) };
}

export function clearPreview({ choices }) {
  for (const id of ["preview", "rows", "mail", "texts", "roles", "label-reading", "problem"]) $(id).hidden = true;
  $("notes").replaceChildren();
  if (!choices) return;
  for (const id of LISTS) $(id).selectedIndex = 0;
  $("no_label").value = "";
  ticked = [];
}

/** A box for each column or path that has no others inside it. The boxes stay while their names do, and keep the focus. */
function listTexts({ columns, texts: found }) {
  texts = ticked.length ? ticked : found;
  const outer = new Set(columns.map((name) => name.slice(0, Math.max(name.lastIndexOf("."), 0))));
  const list = $("texts").lastElementChild;
  const boxes = () => [...list.querySelectorAll("input")];
  const shown = boxes().map((box) => box.value);
  const place = (name) => columns.indexOf(name.split(".")[0]) + 1 || columns.indexOf(name) + 1;
  const names = columns.filter((name) => !outer.has(name) || texts.includes(name) || shown.includes(name)).sort((a, b) => place(a) - place(b));
  // A refusal names no columns, and the boxes are needed to undo its cause.
  if (columns.length && names.join() !== shown.join()) {
    const box = (value) => make("label", { className: "check" }, make("input", { type: "checkbox", value }), make("bdi", {}, value));
    list.replaceChildren(...names.map(box));
  }
  for (const box of boxes()) box.checked = texts.includes(box.value);
  $("texts").hidden = !columns.length && !ticked.length;
}

function listColumns({ columns, candidates, roles, undecided }) {
  const asked = readingChoices();
  for (const role of ROLES) {
    const [list, chosen] = [$(`${role}_column`), asked[`${role}_column`]];
    // A refusal names no columns, and the lists are needed to undo its cause.
    if (!columns.length) continue;
    const automatic = chosen === null && !undecided ? `Automatic: ${roles[role] ?? "none"}` : "Automatic";
    const names = [...new Set([...columns, ...(role === "label" ? candidates : []), ...(chosen ? [chosen] : [])])];
    const options = [...names.map((name) => new Option(name, name)), new Option("None", "")];
    list.replaceChildren(new Option(automatic), ...options);
    list.selectedIndex = options.findIndex((option) => option.value === chosen) + 1;
  }
  $("roles").hidden = !columns.length && ROLES.every((role) => asked[`${role}_column`] === null);
}

/** Of several tables with no fold column, or of those added to a corpus, one can be the test side. */
function listTestFile({ files, test_files: found, roles }) {
  const chosen = readingChoices().test_file;
  const names = [...new Set([...files, ...(chosen ? [chosen] : [])])];
  const automatic = chosen ? "Automatic" : `Automatic: ${found.join(", ") || "none"}`;
  $("test_file").replaceChildren(new Option(automatic), ...names.map((name) => new Option(name, name)));
  $("test_file").selectedIndex = names.indexOf(chosen) + 1;
  $("test_file").closest(".field").hidden = !chosen && (!files.length || Boolean(roles.fold));
}

/** Show the fields that say what labels mean: those that apply to these files, and any that is set. */
function listLabelReading({ columns, roles, levels, level, refusal }) {
  const asked = readingChoices();
  if (levels.length) {
    const names = levels.map((some, at) => `${at + 1}: ${some.join(", ")}`);
    const automatic = asked.label_level === null ? `Automatic: ${names[level - 1] ?? "the innermost"}` : "Automatic";
    $("label_level").replaceChildren(new Option(automatic), ...names.map((name, at) => new Option(name, at + 1)));
    $("label_level").selectedIndex = Number(asked.label_level);
  }
  const inColumn = Boolean(roles.label || (refusal && columns.length));
  const applies = { label_separator: inColumn, verdict_column: inColumn, label_level: levels.length > 1, no_label: inColumn || levels.length > 0 };
  for (const [id, shown] of Object.entries(applies)) $(id).closest(".field").hidden = !shown && !asked[id]?.length;
  $("label-reading").hidden = !$("label-reading").querySelector(".field:not([hidden])");
}

function showRows({ headings, rows, undecided }) {
  const kind = (at) => `role-${headings[at].role ?? "other"}`;
  const heading = ({ role, column }, at) => {
    const badge = role ? [make("span", { className: "badge accent" }, role)] : [];
    return make("th", { scope: "col", className: kind(at) }, ...badge, make("bdi", {}, column && column !== role ? column : ""));
  };
  const cell = (text, at) => make("td", { className: kind(at) }, make("div", { dir: "auto" }, text));
  const head = make("thead", {}, make("tr", {}, ...headings.map(heading)));
  const body = make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row.map(cell))));
  $("rows").replaceChildren(make("table", {}, head, body));
  $("rows").classList.toggle("undecided", undecided);
  $("rows").hidden = !rows.length;
}

export function showPreview(preview) {
  listTexts(preview);
  listColumns(preview);
  listTestFile(preview);
  // A refusal names no columns, and the box is needed to undo its cause.
  $("mail").hidden = !preview.has_mail && !(preview.refusal && !$("mail").hidden);
  $("mail").firstElementChild.checked = texts.some((name) => ["subject", "body"].includes(name));
  listLabelReading(preview);
  showRows(preview);
  const detected = $("encoding").selectedIndex === 0 && preview.encodings.join(", ");
  $("encoding").options[0].text = detected ? `Automatic: ${detected}` : "Automatic";
  $("notes").replaceChildren(...preview.notes.map((note) => make("li", {}, note)));
  // A field must be in sight when a message names it.
  const named = (label) => preview.notes.some((note) => note.includes(`“${label.textContent}”`));
  $("corrections").open ||= Boolean(preview.refusal) || [...$("corrections").querySelectorAll("label")].some(named);
  Object.assign($("problem"), { textContent: preview.refusal ?? "", hidden: !preview.refusal });
}
