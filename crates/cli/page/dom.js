// Finding and making elements. Users' text only ever becomes text nodes.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const quietButton = (content, onclick) => element("button", { type: "button", className: "quiet", onclick }, content);
