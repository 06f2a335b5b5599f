// The panel that decides on any phrase (templates/browsing/phrase.html).

import { change, decide } from "./changing.js";
import { confirmed } from "./confirming.js";

/** Make the panel's buttons work. `reach` is called with the extent that was chosen. */
export function bindPhrase(panel, reach) {
  panel.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button || panel.ariaBusy === "true") return;
    const { action, extent, documents, ask } = button.dataset;
    if (extent) return reach(extent);
    const phrase = panel.querySelector(".actions").dataset;
    const [name, effect] = ["strong", "small"].map((tag) => button.querySelector(tag).textContent);
    const where = phrase.text ? { text: phrase.text, match: phrase.match } : { start: phrase.start, stop: phrase.stop };
    const body = { action, ...where, at_most: documents, extent: "onText" in button.dataset ? phrase.reach : null };
    change(async () => {
      // A short phrase can stand in most of the corpus.
      const question = ask ? ["Leave no text?", ask] : ["Drop this many documents?", `${name} ${effect}.`];
      if ((ask || (documents && button.querySelector(".heavy"))) && !(await confirmed(...question, name))) return null;
      return decide(null, body);
    });
  });
}
