// Fetches a download, so that the page can show its notes or its refusal. Without this the forms download directly.

for (const form of document.querySelectorAll("form[data-export]")) {
  const outcome = form.querySelector("[data-outcome]");
  let busy = false;

  const show = (text, kind = "") => {
    outcome.className = `notice ${kind}`;
    outcome.textContent = text;
    outcome.hidden = false;
    outcome.scrollIntoView({ block: "nearest" });
  };

  form.addEventListener("submit", async (event) => {
    const url = new URL(event.submitter?.formAction ?? form.action);
    // Ordinary JSONL has neither, and streams straight to disk.
    if (url.pathname.endsWith(".jsonl") && !form.elements.as_imported) {
      outcome.hidden = !busy;
      return;
    }
    event.preventDefault();
    if (busy) return;
    busy = true;
    url.search = new URLSearchParams(new FormData(form));
    show("Preparing the file. Stay on this page until it is saved.", "warning");
    try {
      const response = await fetch(url, { headers: { Accept: "application/json" } });
      if (response.ok) {
        const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
        save(await response.blob(), name);
        show([`Downloaded ${name}.`, ...JSON.parse(response.headers.get("Dechaff-Notes"))].join(" "));
      } else {
        show((await response.json()).error, "error");
      }
    } catch {
      show("The download failed, and nothing was saved. Check that the server is running, and try again.", "error");
    }
    busy = false;
  });
}

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
