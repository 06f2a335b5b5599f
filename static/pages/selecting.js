// Selecting tokens in a text whose every token is a span with its number. No offset is taken from the text itself.

const MOVES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "backward", ArrowDown: "forward" };

export class TokenSelection {
  #tokens;
  #cursor;

  constructor(text) {
    this.text = text;
    this.#tokens = text.querySelectorAll("span[id]");
    text.addEventListener("keydown", (event) => this.#move(event));
    text.addEventListener("pointerdown", () => this.#cursor?.classList.remove("cursor"));
  }

  /** Return `{ start, stop }` for the tokens that the selection touches, or null. */
  read() {
    const selection = getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0);
    const first = this.#count((token) => token.compareBoundaryPoints(Range.START_TO_END, range) <= 0);
    const end = this.#count((token) => token.compareBoundaryPoints(Range.END_TO_START, range) < 0);
    if (first >= end) return null;
    const start = Number(this.#tokens[first].id.slice(1));
    return { start, stop: start + end - first };
  }

  /** Mark whole tokens, which stay marked when the browser's own selection moves elsewhere. */
  mark(span) {
    if (!span) return CSS.highlights?.delete("chosen");
    const range = new Range();
    range.setStartBefore(document.getElementById(`t${span.start}`));
    range.setEndAfter(document.getElementById(`t${span.stop - 1}`));
    CSS.highlights?.set("chosen", new Highlight(range));
  }

  /** Count, by halving, the leading tokens whose range passes `test`. */
  #count(test) {
    const range = new Range();
    let [low, high] = [0, this.#tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      range.selectNodeContents(this.#tokens[middle].firstChild ?? this.#tokens[middle]);
      if (test(range)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Browsers have no caret in plain text, so the arrows move one, by words and lines. */
  #move(event) {
    const direction = MOVES[event.key];
    if (!direction || event.altKey || event.metaKey || !this.#tokens.length) return;
    event.preventDefault();
    const selection = getSelection();
    if (!this.text.contains(selection.focusNode)) selection.collapse(this.text, 0);
    selection.modify(event.shiftKey ? "extend" : "move", direction, direction.endsWith("ward") ? "line" : "word");
    if (!this.text.contains(selection.focusNode)) {
      const before = this.text.compareDocumentPosition(selection.focusNode) & Node.DOCUMENT_POSITION_PRECEDING;
      selection[event.shiftKey ? "extend" : "collapse"](this.text, before ? 0 : this.text.childNodes.length);
    }
    const passed = this.#count((token) => {
      token.collapse(false);
      return token.comparePoint(selection.focusNode, selection.focusOffset) >= 0;
    });
    this.#cursor?.classList.remove("cursor");
    this.#cursor = this.#tokens[Math.min(passed, this.#tokens.length - 1)];
    this.#cursor.classList.add("cursor");
    this.#cursor.scrollIntoView({ block: "nearest" });
  }
}
