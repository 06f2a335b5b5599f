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
    return await request(url, { method: "POST", body });
  } catch (error) {
    if (!error.body.confirm || body.confirm) throw error;
    const advice = "If they only share a footer or a template, Noise cuts that and keeps the rest.";
    if (!(await confirmed("Drop documents that differ?", `${error.message} ${advice}`, "Keep one anyway"))) return null;
    body.confirm = true;
    return sendDecision(url, body);
  }
}

/** Name one showing of something, so that a decision on it that is sent again counts once. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
