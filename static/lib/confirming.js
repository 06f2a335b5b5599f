// The second yes, asked in the dialog of the `confirm_dialog` macro.

import { request } from "./http.js";

export function confirmed(title, text, yes) {
  const dialog = document.getElementById("confirm");
  for (const [part, words] of Object.entries({ title, text, yes })) dialog.querySelector(`#confirm-${part}`).textContent = words;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Send a decision, with a second yes if the server wants one. Return its receipt, or null after a no. */
export async function sendDecision(url, body) {
  try {
    return await request(url, { method: "POST", body: { ...body, explain: true } });
  } catch (error) {
    if (!error.body.confirm || body.confirm) throw error;
    if (!(await confirmed("Drop documents that differ?", error.message, "Keep one anyway"))) return null;
    body.confirm = true;
    return sendDecision(url, body);
  }
}

/** Undo a decision with its batch, and return the server's account of that. */
export async function undoDecision(decisionsUrl, id) {
  const answer = await request(`${decisionsUrl}/${id}?explain=true`, { method: "DELETE" });
  return answer.message;
}

/** Ask what a batch would take, and show that. After a yes, return `body` bound to take no more; after a no, null. */
export async function previewed(previewUrl, body, title, yes) {
  const preview = await request(previewUrl, { method: "POST", body });
  return (await confirmed(title, preview.text, yes)) ? { ...body, at_most: preview.documents } : null;
}

export const previewedExact = (button, body) =>
  previewed(button.dataset.preview, { ...body, exact: true }, `${button.textContent}?`, "Keep one of each");

/** Name one showing of something, so that a decision on it that is sent again counts once. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
