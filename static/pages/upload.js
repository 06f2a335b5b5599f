// The import page. Files are sent as soon as they are chosen, so that they can be previewed; Import starts the job.
// After a refusal the form is as it was, to try again.

import { Selection } from "./choosing.js";
import { request } from "../lib/http.js";
import { watchJob } from "../lib/job.js";
import { clearPreview, readingChoices, showPreview } from "./preview.js";
import { Upload } from "./sending.js";

const $ = (id) => document.getElementById(id);
const form = $("upload");
const known = new Set([...$("known").options].map((option) => option.value));
const selection = new Selection($("chosen"), { onChange: followFiles, onError: refuse });
const upload = new Upload(form.action);
let suggested = "";
let sending = null;
let previewing = false;
let outdated = false;

function refuse(text) {
  Object.assign($("refusal"), { textContent: text, hidden: !text });
  if (text) $("refusal").focus();
}

/** Name the corpus after the first file or folder, unless the user has named it. It never suggests one that exists. */
function suggestName() {
  if ($("corpus").value !== suggested) return;
  const stem = (selection.names[0] ?? "").normalize().replace(/(\.[a-z]\w{0,6})+$/i, "");
  const plain = stem.replace(/[^\p{L}\p{N}_+-]+/gu, " ").replace(/^[ +-]+/, "").slice(0, 70).trim();
  suggested = plain;
  for (let number = 2; known.has(suggested); number++) suggested = `${plain}-${number}`;
  $("corpus").value = suggested;
  showWhetherKnown();
}

function showWhetherKnown() {
  const exists = known.has($("corpus").value.trim());
  $("is-new").hidden = $("settings").disabled = exists;
  $("is-known").hidden = !exists;
}

function choices() {
  // Read one by one, since FormData leaves out what is disabled while the import starts.
  const settings = $("settings").disabled ? [] : $("settings").elements;
  return { ...Object.fromEntries([$("corpus"), ...settings].map(({ name, value }) => [name, value])), ...readingChoices() };
}

function showProgress(element, share, text) {
  element.querySelector("progress").value = share;
  element.querySelector("[data-job-message]").textContent = text;
}

async function send(files) {
  const huge = files.find(({ file }) => file.size >= form.dataset.maxBytes);
  if (huge) throw new Error(`${huge.path} is too large to upload. Import it on the server with dechaff import.`);
  const stopping = new AbortController();
  const warn = (event) => event.preventDefault();
  $("sending").querySelector("button").onclick = () => stopping.abort();
  showProgress($("sending"), 0, "");
  $("sending").hidden = false;
  $("picking").disabled = true;
  addEventListener("beforeunload", warn);
  try {
    await upload.send(files, stopping.signal, (share, text) => showProgress($("sending"), share, text));
    stopping.signal.throwIfAborted();
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    selection.clear();
  } finally {
    removeEventListener("beforeunload", warn);
    $("sending").hidden = true;
    $("picking").disabled = false;
  }
}

/** Wait until the server has the chosen files. Return false if there are none, as after Cancel. */
async function uploaded() {
  while (selection.files.length && !upload.holds(selection.files)) {
    await (sending ??= send(selection.files).finally(() => (sending = null)));
  }
  return selection.files.length > 0;
}

/** Bring the preview up to date, with one request at a time however quickly the choices change. */
async function preview() {
  outdated = true;
  if (previewing) return;
  previewing = true;
  $("preview").ariaBusy = "true";
  const wanted = () => !outdated && !$("choices").disabled;
  while (outdated && !$("choices").disabled) {
    try {
      if (!(await uploaded().finally(() => (outdated = false))) || !wanted()) continue;
      $("preview").hidden = false;
      const found = await upload.preview(choices());
      if (wanted()) showPreview(found);
    } catch (error) {
      if (wanted()) refuse(error.message);
    }
  }
  previewing = false;
  $("preview").ariaBusy = "false";
}

function followFiles() {
  refuse("");
  suggestName();
  clearPreview({ choices: !selection.files.length });
  if (!selection.files.length) upload.discard();
  preview();
}

async function importChosen() {
  if (!selection.files.length) return refuse("Choose at least one file or folder.");
  refuse("");
  // A job would be refused in the same words, and the files would have to be sent again.
  if (!$("problem").hidden && !outdated && !previewing) return $("problem").focus();
  if (!(await uploaded())) return;
  const started = await upload.start({ ...choices(), new: !$("is-new").hidden });
  showProgress($("job"), 0, "");
  $("job").hidden = false;
  const cancel = $("job").querySelector("button");
  cancel.onclick = () => request(started.job, { method: "DELETE" }).catch((error) => refuse(error.message));
  cancel.focus();
  const job = await watchJob(started.job, $("job"));
  if (job.state === "done") location.assign(started.page);
  else refuse(job.state === "failed" ? job.message : "The import was cancelled, and nothing was added.");
}

selection.takeFrom($("files"));
selection.takeFrom($("folder"));
selection.takeDrops($("drop"));
$("corpus").addEventListener("input", () => {
  // Cleared on leaving the field, the message would move the Import button from under the pointer.
  refuse("");
  showWhetherKnown();
});
showWhetherKnown();
// The corpus matters to the preview too: it may have the file already, or read pages its own way.
for (const id of ["preview", "corpus", "tokenizer"]) {
  $(id).addEventListener("change", () => {
    refuse("");
    preview();
  });
}
// Enter in a field of the preview means "show me", not "import".
$("no_label").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  refuse("");
  preview();
});
addEventListener("pagehide", () => upload.discard());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  $("start").hidden = $("choices").disabled = true;
  await importChosen().catch((error) => refuse(error.message));
  $("job").hidden = true;
  $("start").hidden = $("choices").disabled = false;
  if (outdated && upload.holds(selection.files)) preview();
});
