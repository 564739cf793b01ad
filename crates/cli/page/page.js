import { EXAMPLES, ROLES, WORDS } from "./words.js";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

let language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let inFlight = null;
const sourceFiles = new Map();

const pick = (words) => words[language === "zh" ? 1 : 0];
const say = (key) => pick(WORDS[key]);

// Users' text only ever becomes text nodes.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const quietButton = (text, onclick) => element("button", { type: "button", className: "quiet", onclick }, text);

function notify(message) {
  one("#notice").textContent = message;
  one("#notice").hidden = !message;
}

async function call(path, options = {}) {
  const key = one("#key input").value;
  const response = await fetch(path, { ...options, headers: key ? { Authorization: `Bearer ${key}` } : {} }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(say("unreachable"));
  });
  if (response.ok) return response;
  const { error, error_type: kind } = await response.json().catch(() => ({ error: response.statusText }));
  if (kind === "Unauthorized") one("#key").hidden = false;
  throw new Error(kind in WORDS ? say(kind) : `${say("refused")} ${error}`);
}

// Runs one piece of work at a time, with a progress bar once it proves slow.
async function work(task) {
  inFlight?.abort();
  const controller = (inFlight = new AbortController());
  const job = Math.random().toString(36).slice(2);
  const bar = one("progress");
  bar.removeAttribute("value");
  notify("");
  const timer = setInterval(async () => {
    one("#working").hidden = false;
    const { done, total } = await call(`progress?job=${job}`).then((response) => response.json(), () => ({}));
    if (total) bar.value = done / total;
  }, 400);
  try {
    await task((path, body) => call(`${path}${path.includes("?") ? "&" : "?"}job=${job}`, { method: "POST", body, signal: controller.signal }));
  } catch (error) {
    if (error.name !== "AbortError") notify(error.message);
  } finally {
    clearInterval(timer);
    if (inFlight === controller) one("#working").hidden = true;
  }
}

function marked(text, spans) {
  const characters = [...text];
  let done = 0;
  const parts = spans.sort((a, b) => a.start - b.start).flatMap(({ start, end, className }) => {
    if (start < done || start === end) return [];
    const before = characters.slice(done, start).join("");
    done = end;
    return [before, element("mark", { className }, characters.slice(start, end).join(""))];
  });
  return [...parts, characters.slice(done).join("")];
}

function showJudgement(result, judgement) {
  one(".verdict", result).dataset.label = { entailment: "F", Y: "F", contradiction: "C" }[judgement.label] ?? judgement.label;
  one("h2", result).textContent = say(judgement.label);
  one(".reason", result).textContent = judgement.reason;
  const others = judgement.findings.filter(({ message }) => message !== judgement.reason);
  one(".findings", result).replaceChildren(...others.map(({ message }) => element("li", {}, message)));
  one(".probabilities", result).replaceChildren(...Object.entries(judgement.probabilities).flatMap(([label, share]) => [
    element("dt", {}, say(label)),
    element("dd", { style: `--share: ${share}` }, `${Math.round(100 * share)}%`),
  ]));
  all("figure", result).forEach((figure, index) => {
    const side = ["text", "hypothesis"][index];
    const faults = judgement.findings.map((finding) => ({ ...finding[side], className: finding.effect }));
    const agreed = judgement.agreements.map((agreement) => ({ ...agreement[side], className: "agrees" }));
    const isClear = ({ start, end }) => faults.every((fault) => fault.end <= start || end <= fault.start);
    one("figcaption", figure).replaceChildren(...marked(judgement[side], [...faults, ...agreed.filter(isClear)]));
    const drawing = new DOMParser().parseFromString(judgement.drawings[index], "image/svg+xml").documentElement;
    one(".graph", figure).replaceChildren(judgement.explanation[side].events.length ? drawing : say("noEvents"));
  });
  const events = [...judgement.explanation.text.events, ...judgement.explanation.hypothesis.events];
  const drawn = new Set(events.flatMap((event) => event.arguments.map(({ role }) => role)));
  const roles = Object.entries(ROLES).filter(([role]) => drawn.has(role));
  one(".roles", result).textContent = roles.map(([role, words]) => `${role} ${pick(words)}`).join(" · ");
}

function showReport(result, report) {
  const link = one(".save", result);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(report);
  one("iframe", result)?.remove();
  result.append(element("iframe", { sandbox: "allow-same-origin", src: link.href, title: say("report") }));
}

function submit(panel) {
  const fields = { ...Object.fromEntries(new FormData(one("form", panel))), lang: language };
  const result = one(".result", panel);
  return work(async (post) => {
    result.hidden = true;
    if (panel.id === "check") {
      const typed = fields.source.trim() ? [["1", fields.source]] : [];
      fields.source = [...typed, ...sourceFiles].map(([id, text]) => ({ id, text }));
      if (!fields.source.length) throw new Error(say("noSource"));
    }
    const isPair = panel.id === "judge";
    const response = await post(panel.id, JSON.stringify({ ...fields, ...(isPair ? { explain: true } : { format: "html" }) }));
    isPair ? showJudgement(result, await response.json()) : showReport(result, await response.blob());
    result.hidden = false;
    // On a phone, and under the tall forms, a result would otherwise arrive out of sight.
    (isPair ? one(".verdict", result) : result).scrollIntoView({ block: "nearest" });
  });
}

function listSources() {
  one(".files").replaceChildren(...[...sourceFiles.keys()].map((name) => element("li", {}, `${name} `, quietButton(say("remove"), () => {
    sourceFiles.delete(name);
    listSources();
  }))));
}

function addFiles(zone, files) {
  const isMany = "many" in zone.dataset;
  return work(async (post) => {
    const notes = [];
    for (const file of files.slice(0, isMany ? undefined : 1)) {
      const { text, skipped } = await (await post(`read?name=${encodeURIComponent(file.name)}`, file)).json();
      isMany ? sourceFiles.set(file.name, text) : (one("textarea", zone).value = text);
      notes.push(...skipped.map((what) => `${file.name}: ${say("skipped")} ${what}`));
      listSources();
    }
    notify(notes.join("; "));
  });
}

function select(tab) {
  for (const other of all("[role=tab]")) {
    other.ariaSelected = other === tab;
    other.tabIndex = other === tab ? 0 : -1;
    const panel = one(`#${other.getAttribute("aria-controls")}`);
    panel.hidden = other !== tab;
    if (other === tab) one("form", panel).after(one("#status"));
  }
  notify("");
}

function translate() {
  document.documentElement.lang = language;
  for (const node of all("[data-say]")) node.textContent = say(node.dataset.say);
  for (const panel of all("[role=tabpanel]")) {
    const form = one("form", panel);
    one(".examples", panel).replaceChildren(say("examples"), ...EXAMPLES[panel.id].map(([name, fields]) => quietButton(pick(name), () => {
      for (const [field, text] of Object.entries(fields)) form.elements[field].value = text;
      if ("source" in fields) sourceFiles.clear();
      listSources();
      submit(panel);
    })));
  }
  listSources();
}

all("[role=tab]").forEach((tab, index, tabs) => {
  tab.onclick = () => select(tab);
  tab.onkeydown = ({ key }) => {
    const position = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[key];
    if (position === undefined) return;
    const next = tabs.at(position % tabs.length);
    select(next);
    next.focus();
  };
});

for (const panel of all("[role=tabpanel]")) {
  const form = one("form", panel);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(panel);
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
}

for (const zone of all(".drop")) {
  const chooser = element("input", { type: "file", hidden: true, multiple: "many" in zone.dataset });
  chooser.onchange = () => addFiles(zone, [...chooser.files]).then(() => (chooser.value = ""));
  const button = quietButton("", () => chooser.click());
  button.dataset.say = "choose";
  one("label", zone).after(button, chooser);
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    addFiles(zone, [...event.dataTransfer.files]);
  };
}

// A file that misses its box would replace the page, and all that was typed into it.
document.ondragover = document.ondrop = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};

one("#key").onsubmit = (event) => {
  event.preventDefault();
  one("[role=tabpanel]:not([hidden]) form").requestSubmit();
};
one("#working button").onclick = () => inFlight?.abort();
one("#language").onclick = () => {
  language = localStorage.language = language === "zh" ? "en" : "zh";
  translate();
  const shown = one("[role=tabpanel]:not([hidden]):has(.result:not([hidden]))");
  if (shown) submit(shown);
};

translate();
select(one("[role=tab]"));
