// The passage as the reviewer has shortened or extended it, and how far its cut reaches.

const EXTENTS = ["passage", "line", "document"];

export class Span {
  /** `tokens` is the item's own span, and `within` that of its document. */
  constructor({ tokens, within }) {
    Object.assign(this, { tokens, within });
    this.reset();
  }

  reset() {
    [this.start, this.stop] = this.tokens;
    this.extent = EXTENTS[0];
  }

  /** Move the `start` or the `stop`, keeping at least one token, inside the document. */
  move(edge, by) {
    const [least, most] = edge === "start" ? [this.within[0], this.stop - 1] : [this.start + 1, this.within[1]];
    this[edge] = Math.min(most, Math.max(least, this[edge] + by));
  }

  reachFurther() {
    this.extent = EXTENTS[(EXTENTS.indexOf(this.extent) + 1) % EXTENTS.length];
  }

  get fields() {
    return { start: this.start, stop: this.stop, extent: this.extent };
  }

  /** What a decision says beyond its item. Ignore and Skip are about the item itself, and only text has an extent. */
  fieldsFor(action) {
    if (action === "ignore" || action === "skip") return {};
    const moved = this.start !== this.tokens[0] || this.stop !== this.tokens[1];
    return { ...(moved && { start: this.start, stop: this.stop }), ...(["noise", "relevant"].includes(action) && { extent: this.extent }) };
  }
}
