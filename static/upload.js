// The import page: send the chosen files, then follow the job. After a refusal the form is as it was, to try again.

import { Selection, formatBytes, sizeOf } from "./choosing.js";
import { RequestError, csrfToken, request } from "./http.js";
import { watchJob } from "./job.js";

// The server reads at most 1,000 parts of a request, and holds the small ones in memory.
const BATCH_FILES = 400;
const BATCH_BYTES = 32e6;
// In the progress bar, a file weighs this much beyond its bytes: many small ones are slow too.
const FILE_WEIGHT = 20e3;

const $ = (id) => document.getElementById(id);
const form = $("upload");
const bar = $("job").querySelector("progress");
const message = $("job").querySelector("[data-job-message]");
const known = new Set([...$("known").options].map((option) => option.value));
const selection = new Selection($("chosen"), { onChange: suggestName, onError: refuse });
let suggested = "";

function refuse(text) {
  Object.assign($("refusal"), { textContent: text, hidden: !text });
  if (text) $("refusal").focus();
}

/** Name the corpus after the first file or folder, unless the user has named it. It never suggests one that exists. */
function suggestName() {
  refuse("");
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

function showStage(stage) {
  $("job").hidden = !stage;
  $("start").hidden = $("choices").disabled = Boolean(stage);
  $("stage").textContent = stage;
  message.textContent = "";
  bar.value = 0;
}

function* batches(files) {
  let batch = [];
  let bytes = 0;
  for (const chosen of files) {
    if (batch.length === BATCH_FILES || (batch.length && bytes + chosen.file.size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(chosen);
    bytes += chosen.file.size;
  }
  yield batch;
}

/** Post one batch, with XMLHttpRequest because `fetch` does not tell how much it has sent. */
function sendBatch(url, batch, signal, onShare) {
  signal.throwIfAborted();
  const body = new FormData();
  body.append("names", JSON.stringify(batch.map(({ path }) => path)));
  for (const { file } of batch) body.append("files", file, "file");
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", url);
    call.responseType = "json";
    call.setRequestHeader("X-CSRFToken", csrfToken());
    call.upload.onprogress = (event) => onShare(event.loaded / event.total);
    call.onloadend = () => {
      if (call.status === 204) return resolve();
      const cause = call.status
        ? `The server refused the upload (${call.status} ${call.statusText}).`
        : "The upload stopped. If a file has changed since you chose it, choose it again; otherwise check the server.";
      reject(new RequestError(call.response?.error ?? cause, call.status));
    };
    signal.onabort = () => call.abort();
    call.send(body);
  });
}

async function sendFiles(url, files, signal) {
  const weigh = (some) => sizeOf(some) + FILE_WEIGHT * some.length;
  const [bytes, weight] = [sizeOf(files), weigh(files)];
  let [sentBytes, sentWeight] = [0, 0];
  for (const batch of batches(files)) {
    const [batchBytes, batchWeight] = [sizeOf(batch), weigh(batch)];
    await sendBatch(url, batch, signal, (share) => {
      bar.value = (sentWeight + share * batchWeight) / weight;
      message.textContent = `${formatBytes(Math.round(sentBytes + share * batchBytes))} of ${formatBytes(bytes)}`;
    });
    sentBytes += batchBytes;
    sentWeight += batchWeight;
  }
}

/** Upload the files and start the job. Return its addresses, or null if the user cancelled. */
async function upload(files, choices) {
  const stopping = new AbortController();
  const warn = (event) => event.preventDefault();
  $("cancel").onclick = () => stopping.abort();
  const urls = await request(form.action, { method: "POST", body: choices });
  addEventListener("beforeunload", warn);
  try {
    await sendFiles(urls.files, files, stopping.signal);
    return await request(urls.start, { method: "POST", body: choices });
  } catch (error) {
    // If this fails too, the server clears the files away by itself.
    request(urls.files, { method: "DELETE" }).catch(() => {});
    if (stopping.signal.aborted) return null;
    throw error;
  } finally {
    removeEventListener("beforeunload", warn);
  }
}

async function importChosen() {
  const { files } = selection;
  if (!files.length) return refuse("Choose at least one file or folder.");
  const huge = files.find(({ file }) => file.size >= form.dataset.maxBytes);
  if (huge) return refuse(`${huge.path} is too large to upload. Import it on the server with dechaff import.`);
  const choices = Object.fromEntries(new FormData(form));
  refuse("");
  showStage("Uploading");
  $("cancel").focus();
  const started = await upload(files, choices);
  if (!started) return;
  showStage("Importing");
  $("cancel").onclick = () => request(started.job, { method: "DELETE" }).catch((error) => refuse(error.message));
  const job = await watchJob(started.job, $("job"));
  if (job.state === "done") location.assign(started.page);
  if (job.state !== "failed") return;
  refuse(job.message);
  // A refusal whose cure is an option names it as the command does.
  if (/--[a-z]/.test(job.message)) form.querySelector("details").open = true;
}

selection.takeFrom($("files"));
selection.takeFrom($("folder"));
selection.takeDrops($("drop"));
$("corpus").addEventListener("input", showWhetherKnown);
showWhetherKnown();
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await importChosen().catch((error) => refuse(error.message));
  showStage("");
});
