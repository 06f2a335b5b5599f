// The first check of a large corpus's test side takes seconds, so the page comes first and asks for it afterwards.

import { request } from "../lib/http.js";

const line = document.querySelector("[data-unchecked]");
if (line) {
  const unchecked = line.innerHTML;
  line.firstElementChild.textContent = "Checking the test side against the training side…";
  const answer = await request(line.dataset.unchecked).catch(() => null);
  line.innerHTML = answer?.html ?? unchecked;
}
