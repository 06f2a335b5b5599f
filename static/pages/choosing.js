// Choosing files and folders, by button or by dropping them. A chosen file is `{ path, file }`.

import { make } from "../lib/elements.js";

const LISTED = 6;

export function sizeOf(files) {
  return files.reduce((sum, { file }) => sum + file.size, 0);
}

export function formatBytes(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(bytes || 1) / 3));
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${["bytes", "kB", "MB", "GB"][power]}`;
}

function describe(files) {
  const size = formatBytes(sizeOf(files));
  return files.length > 1 ? `${files.length.toLocaleString("en")} files, ${size}` : size;
}

/** Return every file under a dropped entry. */
async function walk(entry) {
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const children = [];
  // A folder is read about a hundred entries at a time.
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) children.push(...some);
  return (await Promise.all(children.map(walk))).flat();
}

/** The files chosen so far, shown in `list`. */
export class Selection {
  /** The files by the name at the top of their path: a folder's, or their own. */
  #groups = new Map();

  constructor(list, { onChange, onError }) {
    Object.assign(this, { list, onChange, onError });
  }

  get files() {
    return [...this.#groups.values()].flat();
  }

  get names() {
    return [...this.#groups.keys()];
  }

  clear() {
    this.#groups.clear();
    this.#show();
  }

  takeFrom(input) {
    input.addEventListener("change", () => {
      if (input.files.length) this.#add([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
      input.value = "";
    });
  }

  /** Take what is dropped anywhere on the page, since a near miss would make the browser open the file instead. */
  takeDrops(zone) {
    const open = () => !zone.closest(":disabled");
    const ours = (event) => event.dataTransfer.types.includes("Files");
    document.addEventListener("dragover", (event) => {
      if (!ours(event)) return;
      event.preventDefault();
      zone.classList.toggle("over", open());
    });
    document.addEventListener("dragleave", () => zone.classList.remove("over"));
    document.addEventListener("drop", async (event) => {
      if (!ours(event)) return;
      event.preventDefault();
      zone.classList.remove("over");
      if (!open()) return;
      const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? walk(entry) : { path: item.getAsFile().name, file: item.getAsFile() };
      });
      try {
        this.#add((await Promise.all(found)).flat());
      } catch (error) {
        this.onError(`The browser could not read what was dropped. ${error.message}`);
      }
    });
  }

  #add(files) {
    if (!files.length) return this.onError("There are no files in what you chose.");
    const groups = Map.groupBy(files, ({ path }) => path.split("/")[0]);
    const again = [...groups.keys()].find((name) => this.#groups.has(name));
    const twice = new Set(files.map(({ path }) => path)).size < files.length;
    if (twice) return this.onError("Two of these files have the same name. Rename one, or choose the folder that holds both.");
    for (const [name, group] of groups) this.#groups.set(name, group);
    this.#show();
    if (again) this.onError(`${again} was already chosen, and the new one has taken its place. To import both, rename one.`);
  }

  #show() {
    const { names } = this;
    const own = names.length > LISTED ? names.slice(0, LISTED - 1) : names;
    const rest = names.slice(own.length);
    const rows = own.map((name) => this.#row(this.#groups.get(name)[0].path === name ? name : `${name}/`, [name]));
    if (rest.length) rows.push(this.#row(`and ${rest.length.toLocaleString("en")} more`, rest));
    this.list.replaceChildren(...rows);
    this.onChange();
  }

  #row(title, names) {
    const remove = make("button", { type: "button", className: "small", textContent: "Remove", ariaLabel: `Remove ${title}` });
    remove.addEventListener("click", () => {
      for (const name of names) this.#groups.delete(name);
      this.#show();
    });
    const size = describe(names.flatMap((name) => this.#groups.get(name)));
    const row = make("li");
    row.append(make("bdi", { textContent: title }), make("span", { className: "hint", textContent: size }), remove);
    return row;
  }
}
