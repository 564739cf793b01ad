// One tab: its inputs, its job and its result. Nothing that happens in one touches another.

import { all, one, quietButton } from "./dom.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import { SourceFiles, offerFiles, read } from "./files.js";
import { inBoth, phrase, say } from "./language.js";
import { Refusal, call } from "./service.js";
import { WORDS } from "./words.js";

const POLL_MILLISECONDS = 400;

// A notice of the files that could not be read, if there are any.
function leftOut(files) {
  const unread = files.filter((file) => file.error).map((file) => file.name);
  return unread.length ? inBoth((side) => `${WORDS.leftOut[side]} ${unread.join(", ")}`) : null;
}

export class Panel {
  // Files that are still being read.
  reading = new Set();
  job = null;
  // The user's inputs that an example or a file has replaced, the latest last.
  replaced = [];
  // The inputs, as JSON, of the result and of the latest example.
  answered = null;
  example = null;

  constructor(section, makeView) {
    this.section = section;
    this.form = one("form", section);
    this.form.after(one("#status").content.cloneNode(true));
    this.view = makeView(this.part(".result"));
    if (this.part(".files")) this.files = new SourceFiles(this.part(".files"), () => this.changed());
    this.listen();
    const draft = loadDraft(section.id);
    if (!draft) return;
    ({ replaced: this.replaced, example: this.example } = draft);
    this.fill(draft.inputs);
  }

  part(selector) {
    return one(selector, this.section);
  }

  listen() {
    this.form.oninput = () => this.changed();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.form.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    };
    this.part(".working button").onclick = () => this.job?.abort();
    this.part(".outdated button").onclick = () => (this.part(".result").hidden = false);
    this.part(".undo").onclick = () => this.fill(this.replaced.pop());
    const buttons = EXAMPLES[this.section.id].map(([name, fields]) => quietButton(phrase(name), () => this.showExample(fields)));
    this.part(".examples").append(say("examples"), ...buttons);
    for (const zone of all(".drop", this.section)) {
      offerFiles(zone, (files) => {
        const work = "many" in zone.dataset ? this.files.add(files) : this.readInto(one("textarea", zone), files);
        this.reading.add(work);
        work.finally(() => this.reading.delete(work));
      });
    }
  }

  inputs() {
    const files = this.files?.entries.filter((entry) => "text" in entry || entry.error) ?? [];
    return { fields: Object.fromEntries(new FormData(this.form)), files };
  }

  fill({ fields, files }) {
    for (const [name, text] of Object.entries(fields)) this.form.elements[name].value = text;
    if (this.files) {
      this.files.entries = [...files];
      this.files.draw();
    }
    this.changed();
  }

  changed() {
    const inputs = this.inputs();
    saveDraft(this.section.id, { inputs, replaced: this.replaced, example: this.example });
    this.part(".undo").hidden = !this.replaced.length;
    const isCurrent = this.answered === JSON.stringify(inputs);
    this.part(".result").hidden = !isCurrent;
    this.part(".outdated").hidden = isCurrent || !this.answered;
  }

  // Keeps the inputs for the undo button, if they are the user's own.
  keepInputs() {
    const inputs = this.inputs();
    const hasAny = inputs.files.length || Object.values(inputs.fields).some((text) => text.trim());
    if (hasAny && JSON.stringify(inputs) !== this.example) this.replaced.push(inputs);
  }

  async showExample(fields) {
    await Promise.all(this.reading);
    this.keepInputs();
    this.fill({ fields, files: [] });
    this.example = JSON.stringify(this.inputs());
    this.submit();
  }

  // Says whether the box was filled.
  async readInto(box, [file, ...others]) {
    if (!file) return true;
    const { text, note, error } = others.length ? { error: WORDS.oneFile } : await read(file);
    const remark = error ?? note;
    this.notify(remark && inBoth((side) => (others.length ? remark[side] : `${file.name}: ${remark[side]}`)));
    if (error) return false;
    if (box.value.trim()) this.keepInputs();
    box.value = text;
    this.changed();
    return true;
  }

  notify(both) {
    this.part(".notice").replaceChildren(both ? phrase(both) : "");
    this.part(".notice").hidden = !both;
  }

  request({ fields, files }) {
    if (!this.files) return fields;
    this.notify(leftOut(files));
    const typed = fields.source.trim() ? [{ id: "1", text: fields.source }] : [];
    const source = [...typed, ...files.filter((file) => !file.error).map(({ name, text }) => ({ id: name, text }))];
    if (!source.length) throw new Refusal(WORDS.noSource);
    return { ...fields, source };
  }

  // Shows a progress bar once the job called `name` proves slow, until the returned function is called.
  follow(name) {
    const bar = this.part("progress");
    bar.removeAttribute("value");
    const timer = setInterval(async () => {
      this.part(".working").hidden = false;
      const { done, total } = await call(`progress?job=${name}`).catch(() => ({}));
      if (total) bar.value = done / total;
    }, POLL_MILLISECONDS);
    return () => {
      clearInterval(timer);
      this.part(".working").hidden = true;
    };
  }

  async submit() {
    this.job?.abort();
    const { signal } = (this.job = new AbortController());
    const name = Math.random().toString(36).slice(2);
    const stopFollowing = this.follow(name);
    signal.onabort = stopFollowing;
    this.notify(null);
    try {
      while (this.reading.size) {
        if ((await Promise.all(this.reading)).includes(false)) return;
      }
      if (!this.form.reportValidity()) return;
      const inputs = this.inputs();
      const body = JSON.stringify({ ...this.request(inputs), ...this.view.settings });
      this.showResult(await call(`${this.section.id}?job=${name}`, { method: "POST", body, signal }), inputs);
    } catch (error) {
      if (error instanceof Refusal) this.notify(error.both);
      else if (error.name !== "AbortError") throw error;
    } finally {
      if (!signal.aborted) stopFollowing();
    }
  }

  showResult(reply, inputs) {
    const result = this.part(".result");
    // It must be laid out for a long text to be scrolled to its evidence.
    result.hidden = false;
    this.view.show(reply, leftOut(inputs.files));
    this.answered = JSON.stringify(inputs);
    this.changed();
    // On a phone, and under the tall forms, a result would otherwise arrive out of sight.
    (this.part(".verdict") ?? result).scrollIntoView({ block: "nearest" });
  }
}
