// A scatter plot of documents that follows the pointer and the arrow keys.

const MARGIN = 26;
const REACH = 24;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Return a function that takes the range of `values`, and zero, to the pixels `from` to `to`. */
function scale(values, from, to) {
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  return (value) => from + ((value - low) / span) * (to - from);
}

export class DocumentMap {
  #axes;
  #only = null;
  #cursor = null;
  #found = { point: null, neighbours: [] };
  #marks = shape("g", {});

  /** Each of `documents` has an `id`, a `point` and a `colour`. `onPoint` and `onChoose` are given one. */
  constructor(svg, documents, { onPoint, onChoose }) {
    Object.assign(this, { svg, documents, onPoint });
    const under = (event) => {
      const box = svg.getBoundingClientRect();
      const [x, y] = [event.clientX - box.left, event.clientY - box.top];
      return this.#least((each) => Math.hypot(each.x - x, each.y - y), REACH);
    };
    const choose = (chosen) => chosen && onChoose(chosen);
    svg.addEventListener("pointermove", (event) => this.#point(under(event)));
    svg.addEventListener("click", (event) => choose(under(event)));
    svg.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in DIRECTIONS) this.#point(this.#step(...DIRECTIONS[event.key], event.shiftKey) ?? this.#cursor);
      else if (event.key === "Enter" || event.key === " ") choose(this.#cursor);
      else return;
      event.preventDefault();
    });
    new ResizeObserver(() => this.#draw()).observe(svg);
  }

  /** Draw along two topics, each `{ index, low, high }` with the words at its ends. */
  along(across, up) {
    this.#axes = [across, up];
    this.#draw();
  }

  /** Fade all colours but one, or none. */
  only(colour) {
    this.#only = colour;
    this.#draw();
  }

  /** Mark a point, if there is one, and the documents with the ids in `neighbours`. */
  mark(found) {
    this.#found = found;
    this.#draw();
  }

  #shown(each) {
    return this.#only === null || each.colour === this.#only;
  }

  #least(cost, limit = Infinity) {
    let best = null;
    for (const each of this.documents) {
      const own = this.#shown(each) ? cost(each) : Infinity;
      if (own < limit) [best, limit] = [each, own];
    }
    return best;
  }

  #step(dx, dy, far) {
    const from = this.#cursor;
    if (!from) return this.#least((each) => Math.hypot(each.x - this.x(0), each.y - this.y(0)));
    return this.#least((each) => {
      const [x, y] = [each.x - from.x, each.y - from.y];
      const ahead = x * dx + y * dy;
      return ahead > (far ? 40 : 0) ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
    });
  }

  #point(pointed) {
    if (pointed === this.#cursor) return;
    this.#cursor = pointed;
    this.#drawCursor();
    this.onPoint(pointed);
  }

  #drawCursor() {
    const at = this.#cursor;
    this.#marks.replaceChildren(...(at ? [shape("circle", { class: "cursor", cx: at.x, cy: at.y, r: 8 })] : []));
  }

  #draw() {
    const { width, height } = this.svg.getBoundingClientRect();
    const [across, up] = this.#axes;
    const { point, neighbours } = this.#found;
    const points = [...this.documents.map((each) => each.point), ...(point ? [point] : [])];
    const x = (this.x = scale(points.map((each) => each[across.index]), MARGIN, width - MARGIN / 2));
    const y = (this.y = scale(points.map((each) => each[up.index]), height - MARGIN, MARGIN / 2));
    const r = Math.min(6, Math.max(2, 120 / Math.sqrt(points.length)));
    const dots = this.documents.map((each) => {
      Object.assign(each, { x: x(each.point[across.index]), y: y(each.point[up.index]) });
      return shape("circle", { class: `colour-${each.colour}${this.#shown(each) ? "" : " faded"}`, cx: each.x, cy: each.y, r });
    });
    const near = this.documents.filter((each) => neighbours.includes(each.id));
    const fit = (words, room) => words.split(", ").slice(0, room < 420 ? 2 : 3).join(", ");
    const end = { "text-anchor": "end" };
    this.svg.replaceChildren(
      shape("line", { x1: x(0), x2: x(0), y1: 0, y2: height - MARGIN }),
      shape("line", { x1: MARGIN, x2: width, y1: y(0), y2: y(0) }),
      shape("g", { class: "dots" }, ...dots),
      shape("text", { x: MARGIN, y: height - 6 }, `← ${fit(across.low, width)}`),
      shape("text", { x: width - 8, y: height - 6, ...end }, `${fit(across.high, width)} →`),
      shape("text", { transform: `translate(15 ${height - MARGIN}) rotate(-90)` }, `← ${fit(up.low, height)}`),
      shape("text", { transform: "translate(15 8) rotate(-90)", ...end }, `${fit(up.high, height)} →`),
      ...near.map((each) => shape("circle", { class: "near", cx: each.x, cy: each.y, r: r + 3 })),
      ...(point ? [shape("circle", { class: "chosen", cx: x(point[across.index]), cy: y(point[up.index]), r: 8 })] : []),
      this.#marks,
    );
    this.#drawCursor();
  }
}
