// Removing the training documents that hold a test document. The page itself is the preview.

import { change, decide } from "../lib/changing.js";

document.getElementById("remove-overlap")?.addEventListener("click", ({ target }) => {
  change(() => decide(null, { at_most: Number(target.dataset.atMost) }, target.dataset.url));
});
