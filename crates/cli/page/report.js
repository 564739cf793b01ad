// Shows the report of a check or a comparison, in whichever language the page is in.

import { element, one } from "./dom.js";
import { pick } from "./language.js";
import { WORDS } from "./words.js";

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
    show({ en, zh }) {
      addresses.forEach((address) => URL.revokeObjectURL(address));
      addresses = [en, zh].map((page) => URL.createObjectURL(new Blob([page], { type: "text/html;charset=utf-8" })));
      draw();
    },
  };
}
