// Files that are chosen or dropped. Each is read by itself, so that one that fails costs no other.

import { element, one, quietButton } from "./dom.js";
import { inBoth, phrase, say } from "./language.js";
import { call } from "./service.js";
import { WORDS } from "./words.js";

// A file's text with a note of what was not read, or else an error.
export async function read(file) {
  try {
    const { text, skipped, skipped_zh: chinese } = await call(`read?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    return { text, note: skipped.length ? inBoth((side) => `${WORDS.skipped[side]} ${[skipped, chinese][side].join("; ")}`) : null };
  } catch (error) {
    return { error: error.both };
  }
}

// Calls `take` with the files that are dropped on `zone`, or chosen with its button.
export function offerFiles(zone, take) {
  const chooser = element("input", { type: "file", hidden: true, multiple: "many" in zone.dataset });
  chooser.onchange = () => {
    take([...chooser.files]);
    chooser.value = "";
  };
  one("label", zone).after(quietButton(say("choose"), () => chooser.click()), chooser);
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
}

// The files among the sources of a check: each has a name, and once it is read a text or an error.
export class SourceFiles {
  entries = [];

  constructor(list, onchange) {
    Object.assign(this, { list, onchange });
  }

  async add(files) {
    const added = files.map((file) => {
      const entry = { name: this.freeName(file.name) };
      this.entries.push(entry);
      return [entry, file];
    });
    this.changed();
    for (const [entry, file] of added) {
      Object.assign(entry, await read(file));
      this.changed();
    }
  }

  freeName(name) {
    let free = name;
    for (let copy = 2; this.entries.some((entry) => entry.name === free); copy += 1) free = `${name} (${copy})`;
    return free;
  }

  changed() {
    this.draw();
    this.onchange();
  }

  draw() {
    this.list.replaceChildren(...this.entries.map((entry) => {
      const remark = entry.error ?? entry.note ?? ("text" in entry ? null : WORDS.reading);
      const remove = quietButton(say("remove"), () => {
        this.entries = this.entries.filter((other) => other !== entry);
        this.changed();
      });
      return element("li", { className: entry.error ? "failed" : "" }, `${entry.name} `, element("small", {}, remark ? phrase(remark) : ""), " ", remove);
    }));
  }
}

// A file that misses its box would replace the page.
document.ondragover = document.ondrop = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};
