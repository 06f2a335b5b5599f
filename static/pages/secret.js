// A sign-in link or API token that has just been made.

const field = document.querySelector("[data-secret]");
const button = document.querySelector("[data-copy]");

field.addEventListener("focus", () => field.select());
button.addEventListener("click", async () => {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    // Over plain HTTP, as on a team's network, a page has no `navigator.clipboard`.
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

// Reloading should show the page, and not send the form again to make another secret.
history.replaceState(null, "", field.closest("[data-page]").dataset.page);
