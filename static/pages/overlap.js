// Removing the training documents that hold a test document. The page itself is the preview.

import { change, decide } from "../lib/changing.js";

const button = document.getElementById("remove-overlap");
if (button) {
  button.addEventListener("click", () => change(() => decide(null, { at_most: Number(button.dataset.atMost) }, button.dataset.url)));
  button.disabled = false;
}
