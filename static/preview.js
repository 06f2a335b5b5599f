// The import page's preview: the first documents, and the lists that change how the files are read.

import { make } from "./elements.js";

const $ = (id) => document.getElementById(id);
const ROLES = ["text", "label", "id", "fold"];
const OPTIONS = [...ROLES.map((role) => `${role}_column`), "encoding", "delimiter"];

/** The reader's messages name a cure as the command's option. Name the page's list instead. */
export function inPageWords(message) {
  return message.replace(/--([a-z-]+)/g, (option, name) => {
    const id = name.replace("-", "_");
    return OPTIONS.includes(id) ? `“${$(id).labels[0].textContent}”` : option;
  });
}

/** The first entry of every list is "automatic", which is sent as null; "" means no such column. */
export function readingChoices() {
  return Object.fromEntries(OPTIONS.map((id) => [id, $(id).selectedIndex > 0 ? $(id).value : null]));
}

export function clearPreview({ choices }) {
  for (const id of ["preview", "rows", "roles", "problem"]) $(id).hidden = true;
  $("notes").replaceChildren();
  if (choices) for (const id of OPTIONS) $(id).selectedIndex = 0;
}

function listColumns({ columns, roles, undecided }) {
  const asked = readingChoices();
  for (const role of ROLES) {
    const [list, chosen] = [$(`${role}_column`), asked[`${role}_column`]];
    // A refusal names no columns, and the lists are needed to undo its cause.
    if (!columns.length) continue;
    const automatic = chosen === null && !undecided ? `Automatic: ${roles[role] ?? "none"}` : "Automatic";
    const names = [...new Set(chosen ? [...columns, chosen] : columns)];
    const options = [...names.map((name) => new Option(name, name)), ...(role === "text" ? [] : [new Option("None", "")])];
    list.replaceChildren(new Option(undecided && role === "text" ? "Choose…" : automatic), ...options);
    list.selectedIndex = options.findIndex((option) => option.value === chosen) + 1;
  }
  $("roles").hidden = !columns.length && ROLES.every((role) => asked[`${role}_column`] === null);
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
  listColumns(preview);
  showRows(preview);
  const detected = $("encoding").selectedIndex === 0 && preview.encodings.join(", ");
  $("encoding").options[0].text = detected ? `Automatic: ${detected}` : "Automatic";
  $("notes").replaceChildren(...preview.notes.map((note) => make("li", {}, inPageWords(note))));
  Object.assign($("problem"), { textContent: inPageWords(preview.refusal ?? ""), hidden: !preview.refusal });
}
