// What the review page shows. The server writes the HTML; this puts it in place.

const ANNOUNCED_CHARACTERS = 400;

export const element = (id) => document.getElementById(id);

/** Put each part of `html` into the element with its id, keeping the keyboard where it was. */
export function show({ html, item }) {
  const focused = document.activeElement;
  const parts = document.createElement("template");
  parts.innerHTML = html;
  for (const part of parts.content.children) element(part.id).replaceChildren(...part.childNodes);
  if (!focused.isConnected) (element(focused.id) ?? element("main")).focus({ preventScroll: true });
  // A document opens beside the queue, so that the reviewer keeps their place. Naming the item keeps a second opinion blind.
  for (const link of element("item").querySelectorAll("a[href*='/document?']")) {
    link.target = "_blank";
    link.search += `&item=${item}`;
  }
}

/** Tell a screen reader what happened and what is now on screen. */
export function announce(outcome) {
  const shown = [...document.querySelectorAll("[data-announce]")].map((part) => part.textContent.trim()).join(": ");
  element("announcer").textContent = `${outcome} ${shown}`.replace(/\s+/g, " ").slice(0, ANNOUNCED_CHARACTERS);
}

export function showNote(text = "") {
  element("note").textContent = text;
  element("note").hidden = !text;
}

export function showProblem(heading, error) {
  const signedOut = error.status === 401;
  element("problem").hidden = false;
  element("problem-text").textContent = `${heading} ${signedOut ? "You are no longer signed in." : error.message}`;
  element("sign-in").hidden = !signedOut;
  element("retry").focus();
}

export function hideProblem() {
  if (element("problem").contains(document.activeElement)) element("main").focus({ preventScroll: true });
  element("problem").hidden = true;
  element("problem-text").textContent = "";
}
