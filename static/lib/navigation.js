// The way to the search box: "/" unless the page has taken that key, and Ctrl+K everywhere.

import { recall } from "./preferences.js";

const box = document.getElementById("search");

// On the window, so that the page's own shortcuts have had their turn.
window.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  const held = event.ctrlKey || event.metaKey;
  if (held ? event.key === "k" : event.key === "/" && !typing && recall("keys") !== "false") {
    event.preventDefault();
    box.focus();
    box.select();
  } else if (event.key === "Escape" && event.target === box) {
    // The page has the keys again.
    event.preventDefault();
    document.getElementById("main").focus({ preventScroll: true });
  }
});
