// The server's copy of the chosen files.

import { formatBytes, sizeOf } from "./choosing.js";
import { RequestError, csrfToken, request } from "../lib/http.js";

// The server reads at most 1,000 parts of a request, and holds the small ones in memory.
const BATCH_FILES = 400;
const BATCH_BYTES = 32e6;
// In the progress bar, a file weighs this much beyond its bytes: many small ones are slow too.
const FILE_WEIGHT = 20e3;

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

async function sendFiles(url, files, signal, onProgress) {
  const weigh = (some) => sizeOf(some) + FILE_WEIGHT * some.length;
  const [bytes, weight] = [sizeOf(files), weigh(files)];
  let [sentBytes, sentWeight] = [0, 0];
  for (const batch of batches(files)) {
    const [batchBytes, batchWeight] = [sizeOf(batch), weigh(batch)];
    await sendBatch(url, batch, signal, (share) => {
      const sent = formatBytes(Math.round(sentBytes + share * batchBytes));
      onProgress((sentWeight + share * batchWeight) / weight, `${sent} of ${formatBytes(bytes)}`);
    });
    sentBytes += batchBytes;
    sentWeight += batchWeight;
  }
}

export class Upload {
  #urls = null;
  #sent = new Set();

  /** `address` opens an upload. */
  constructor(address) {
    this.address = address;
  }

  /** Whether the server has exactly these files. */
  holds(files) {
    return files.length === this.#sent.size && files.every((chosen) => this.#sent.has(chosen));
  }

  /** Send the files that the server lacks. If it has one that is no longer chosen, begin again. */
  async send(files, signal, onProgress) {
    if (!this.holds(files.filter((chosen) => this.#sent.has(chosen)))) this.discard();
    try {
      this.#urls ??= await request(this.address, { method: "POST" });
      await sendFiles(this.#urls.files, files.filter((chosen) => !this.#sent.has(chosen)), signal, onProgress);
      this.#sent = new Set(files);
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  preview(choices) {
    return this.#post("preview", choices);
  }

  /** Hand the files to a job, which deletes them when it ends, and return the job's addresses. */
  async start(choices) {
    const started = await this.#post("start", choices);
    this.#forget();
    return started;
  }

  /** Delete the server's copy, even as the page closes. If that fails, the server clears it away within a day. */
  discard() {
    const headers = { "X-CSRFToken": csrfToken() };
    if (this.#urls) fetch(this.#urls.files, { method: "DELETE", headers, keepalive: true }).catch(() => {});
    this.#forget();
  }

  async #post(name, body) {
    const urls = this.#urls;
    try {
      return await request(urls[name], { method: "POST", body });
    } catch (error) {
      if (error.status === 404 && urls === this.#urls) this.#forget();
      throw error;
    }
  }

  #forget() {
    this.#urls = null;
    this.#sent = new Set();
  }
}
