// Requests to our own server, with the CSRF token and errors a person can read.

const TIMEOUT_MS = 30_000;
const token = document.querySelector('meta[name="csrf-token"]');
const reverts = document.querySelector("[data-reverts]")?.dataset.reverts;

/** A failed request. `status` is 0 if no answer came; `body` is the server's JSON, if any. */
export class RequestError extends Error {
  constructor(message, status = 0, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

export function csrfToken() {
  return token.content;
}

/** Send `body` (an object as JSON, or FormData) and return the JSON answer, or null if it is empty. */
export async function request(url, { method = "GET", body } = {}) {
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch" };
  if (reverts) headers["X-Reverts"] = reverts;
  const upload = body instanceof FormData;
  if (body !== undefined && !upload) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response, answer;
  try {
    response = await fetch(url, { method, headers, body, signal: upload ? null : AbortSignal.timeout(TIMEOUT_MS) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new RequestError(
      response ? `The server's answer could not be read (${response.status}).` : "The server did not answer.",
      response?.ok ? 0 : response?.status,
    );
  }
  // The caller waits for good: a further request would reload again, and lose the notice that says why.
  if (answer?.reload) await new Promise(() => location.reload());
  if (!response.ok) throw new RequestError(answer.error ?? response.statusText, response.status, answer);
  return answer;
}

/** Take the token of the current session from a fresh copy of this page: signing in again changes it. */
export async function renewToken() {
  const page = await fetch(location.href, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const copy = new DOMParser().parseFromString(await page.text(), "text/html");
  // A page never takes the token of someone else who has signed in meanwhile, or it would save under their name.
  const userOf = (each) => each.querySelector('meta[name="user"]')?.content;
  if (userOf(copy) === userOf(document)) token.content = copy.querySelector('meta[name="csrf-token"]').content;
}
