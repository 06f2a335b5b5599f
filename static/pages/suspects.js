// The review of likely wrong labels. A skip is no decision: it lasts as long as this page.

import { request } from "../lib/http.js";
import { watchJob } from "../lib/job.js";
import { LabelLoop } from "../lib/label-loop.js";
import { element, showNote } from "../lib/screen.js";

const root = element("suspects");
const skipped = [];
let undoableSkips = 0; // Those since the last answer.
let watching = false;

const take = () => loop.ready && loop.give(loop.stage.suspect.suggested);

function skip() {
  if (!loop.ready) return;
  skipped.push(loop.stage.question.document);
  undoableSkips++;
  loop.load({ outcome: "Skipped." });
}

function undo() {
  if (!undoableSkips) return loop.undo();
  if (!loop.idle) return;
  undoableSkips--;
  loop.load({ query: { prefer: skipped.pop() }, note: "Skip undone." });
}

function bringBack() {
  if (!loop.idle) return;
  skipped.length = undoableSkips = 0;
  loop.load();
}

function refresh() {
  loop.page.attempt("Not started.", async () => {
    await request(root.dataset.refresh, { method: "POST" });
    return () => loop.load();
  });
}

/** While a document is on screen, follow the job without changing what is being read. */
async function watch() {
  watching = true;
  const line = element("finding");
  line.hidden = false;
  const job = await watchJob(root.dataset.finding, line).catch(() => null);
  line.hidden = job?.state === "done";
  if (line.hidden) showNote("The order is up to date from the next document on.");
  watching = false;
}

function present(stage) {
  if (undoableSkips) {
    element("undo").disabled = false;
    element("last-decision").textContent = `Skipped ${skipped.at(-1)}`;
  }
  if (stage.question && stage.running && !watching) watch();
}

const loop = new LabelLoop(root, {
  commands: { take, skip, undo, refresh, "bring-back": bringBack, keep: () => loop.ready && loop.give(loop.stage.suspect.labels) },
  present,
  saved: () => (undoableSkips = 0),
  enter: () => (element("save").disabled ? take() : loop.picker.save()),
});

loop.query = { skip: skipped };
loop.load();
