// Progress of background jobs. Every element with `data-job` (the `job` macro) is watched once this module loads.

import { make } from "./elements.js";
import { request } from "./http.js";

const POLL_MS = 500;

function showFindings(findings, list) {
  for (const { title, value, note } of list ? findings.slice(list.children.length) : []) {
    list.append(make("div", {}, make("dt", {}, title), make("dd", {}, value, make("small", {}, note))));
  }
}

/**
 * Poll the job at `url`, showing it in the `<progress>` and the `[data-job-message]` inside `element`.
 * Resolves with the job once it is done, failed or cancelled. A server that is away is waited for.
 */
export async function watchJob(url, element) {
  const message = element.querySelector("[data-job-message]");
  const say = (text) => {
    if (message && message.textContent !== text) message.textContent = text;
  };
  for (;;) {
    try {
      const job = await request(url);
      element.querySelector("progress").value = job.share;
      say(job.message);
      showFindings(job.findings ?? [], element.querySelector("[data-job-findings]"));
      if (job.state !== "waiting" && job.state !== "running") return job;
    } catch (error) {
      say(error.message);
      if (error.status >= 400 && error.status < 500) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

for (const element of document.querySelectorAll("[data-job]")) {
  const cancel = element.querySelector("[data-job-cancel]");
  cancel?.addEventListener("click", async () => {
    cancel.disabled = true;
    await request(cancel.dataset.jobCancel, { method: "DELETE" }).catch(() => (cancel.disabled = false));
  });
  watchJob(element.dataset.job, element).then(() => location.reload(), () => cancel?.remove());
}
