// Shows the verdict on a pair, with its marked words and its event graphs.

import { all, element, one } from "./dom.js";
import { inBoth, phrase, say } from "./language.js";
import { ROLES } from "./words.js";

const LETTERS = { entailment: "F", Y: "F", contradiction: "C", neutral: "I" };
const letter = (label) => LETTERS[label] ?? label;

// `text` with its spans marked. Where they overlap, the earlier in the list shows.
function marked(text, spans) {
  const characters = [...text];
  const owners = Array(characters.length).fill(null);
  for (const span of [...spans].reverse()) owners.fill(span, span.start, span.end);
  const parts = [];
  for (let start = 0, end = 0; start < characters.length; start = end) {
    while (end < characters.length && owners[end] === owners[start]) end += 1;
    const words = characters.slice(start, end).join("");
    parts.push(owners[start] ? element("mark", { className: owners[start].className }, words) : words);
  }
  return parts;
}

function showVerdict(result, { label, probabilities, reasons }) {
  one(".verdict", result).dataset.label = letter(label);
  one("h2", result).replaceChildren(say(letter(label)));
  const [reason, ...others] = reasons.en.map((english, index) => phrase([english, reasons.zh[index]]));
  one(".reason", result).replaceChildren(reason);
  one(".findings", result).replaceChildren(...others.map((other) => element("li", {}, other)));
  one(".probabilities", result).replaceChildren(...Object.entries(probabilities).flatMap(([other, share]) => [
    element("dt", {}, say(`share${letter(other)}`)),
    element("dd", { style: `--share: ${share}` }, `${Math.round(100 * share)}%`),
  ]));
}

function showSide(figure, side, drawing, judgement) {
  const as = (className) => (span) => ({ ...span, className });
  const { findings, agreements, faults, explanation } = judgement;
  const spans = [
    ...findings.map((finding) => as(finding.effect)(finding[side])),
    ...(side === "hypothesis" ? faults.map(as("blocks")) : []),
    ...agreements.map((agreement) => as("agrees")(agreement[side])),
    ...(side === "text" ? explanation.evidence.map(as("evidence")) : []),
  ];
  const caption = one("figcaption", figure);
  caption.replaceChildren(...marked(judgement[side], spans));
  const first = one("mark.contradicts", caption) ?? one("mark", caption);
  caption.scrollTop = first ? first.offsetTop - caption.clientHeight / 3 : 0;
  const graph = new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement;
  const [drawn, found] = [all("rect[rx='0']", graph).length, explanation[side].events.length];
  const remark = drawn ? (drawn < found && side === "text" ? say("onlyEvidence") : "") : say(found ? "noEvidence" : "noEvents");
  one(".graph", figure).replaceChildren(drawn ? graph : "", remark);
}

export function judgementView(result) {
  return {
    settings: { explain: true },
    show(judgement) {
      showVerdict(result, judgement);
      all("figure", result).forEach((figure, index) => showSide(figure, ["text", "hypothesis"][index], judgement.drawings[index], judgement));
      const drawn = new Set(all("svg > text", result).map((label) => label.textContent));
      const roles = Object.entries(ROLES).filter(([role]) => drawn.has(role));
      one(".roles", result).replaceChildren(phrase(inBoth((side) => roles.map(([role, names]) => `${role} ${names[side]}`).join(" · "))));
    },
  };
}
