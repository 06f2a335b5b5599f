// The Predict page works without this. It adds a key, moves focus to the answer, and shows that a file is on its way.

const paste = document.querySelector("#paste");
paste?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) paste.requestSubmit();
});

document.querySelector("#answer")?.focus({ preventScroll: true });

const send = document.querySelector("#upload button");
const label = send?.textContent;
send?.form.addEventListener("submit", () => Object.assign(send, { disabled: true, textContent: "Sending…" }));
addEventListener("pageshow", () => send && Object.assign(send, { disabled: false, textContent: label }));
