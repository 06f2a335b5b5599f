// The search page.

import { bindPhrase } from "../lib/phrase.js";

const panel = document.getElementById("phrase");
if (panel) {
  bindPhrase(panel, (extent) => {
    const url = new URL(location.href);
    url.searchParams.set("extent", extent);
    location.replace(url);
  });
}
