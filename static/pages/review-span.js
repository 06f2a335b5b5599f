// The item as the reviewer has shortened or extended it, and how far its cut reaches.

export class Span {
  /** `tokens` and `extent` are the item's as served. `within` is its document's span, or null if its ends cannot move. */
  constructor({ tokens, within, extent }) {
    Object.assign(this, { tokens, within, served: extent });
    this.reset();
  }

  reset() {
    [this.start, this.stop] = this.tokens;
    this.extent = this.served;
  }

  /** Move the `start` or the `stop`, keeping at least one token, inside the document. */
  move(edge, by) {
    const [least, most] = edge === "start" ? [this.within[0], this.stop - 1] : [this.start + 1, this.within[1]];
    this[edge] = Math.min(most, Math.max(least, this[edge] + by));
  }

  nextExtent(offered) {
    this.extent = offered[(offered.indexOf(this.extent) + 1) % offered.length] ?? this.extent;
  }

  get fields() {
    const moved = this.start !== this.tokens[0] || this.stop !== this.tokens[1];
    return { ...(moved && { start: this.start, stop: this.stop }), extent: this.extent };
  }

  /** What a decision says beyond its item, by its button's data. One that neither takes nor keeps text is about the item itself. */
  fieldsFor(action) {
    const { extent, ...ends } = this.fields;
    return "onText" in action ? this.fields : "takes" in action ? ends : {};
  }
}
