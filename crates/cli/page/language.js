// Whatever is shown is held in both languages, as [English, Chinese], so a switch asks nothing of the service.

import { all, element } from "./dom.js";
import { WORDS } from "./words.js";

let language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const pick = (both) => both[language === "zh" ? 1 : 0];
export const inBoth = (write) => [write(0), write(1)];

// Words that follow the language.
export function phrase(both) {
  return element("span", { className: "phrase", both }, pick(both));
}

export const say = (key) => phrase(WORDS[key]);

export function translate() {
  document.documentElement.lang = language;
  for (const node of all("[data-say]")) node.textContent = pick(WORDS[node.dataset.say]);
  for (const node of all(".phrase")) node.textContent = pick(node.both);
  document.dispatchEvent(new Event("translate"));
}

export function switchLanguage() {
  language = localStorage.language = language === "zh" ? "en" : "zh";
  translate();
}
