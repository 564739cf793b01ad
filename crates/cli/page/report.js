// Shows the report of a check or a comparison, in whichever language the page is in.

import { element, one } from "./dom.js";
import { pick } from "./language.js";
import { WORDS } from "./words.js";

// A report is sent on without the page, so it must say itself which files are missing from it.
function withNotice(page, notice) {
  if (!notice) return page;
  const report = new DOMParser().parseFromString(page, "text/html");
  report.body.prepend(element("p", { className: "card unsupported" }, notice));
  return `<!DOCTYPE html>${report.documentElement.outerHTML}`;
}

export function reportView(result) {
  let addresses = [];
  const draw = () => {
    if (!addresses.length) return;
    one(".save", result).href = pick(addresses);
    one("iframe", result)?.remove();
    result.append(element("iframe", { sandbox: "allow-same-origin", src: pick(addresses), title: pick(WORDS.report) }));
  };
  document.addEventListener("translate", draw);
  return {
    settings: { format: "reports" },
    show({ en, zh }, notice) {
      addresses.forEach((address) => URL.revokeObjectURL(address));
      const pages = [en, zh].map((page, side) => withNotice(page, notice?.[side]));
      addresses = pages.map((page) => URL.createObjectURL(new Blob([page], { type: "text/html;charset=utf-8" })));
      draw();
    },
  };
}
