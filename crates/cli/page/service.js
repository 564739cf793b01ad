// Requests to the service, and its refusals in both languages.

import { one } from "./dom.js";
import { inBoth } from "./language.js";
import { WORDS } from "./words.js";

const BY_STATUS = { 403: "forbidden", 408: "stalled", 413: "tooLarge", 429: "busy" };

export class Refusal extends Error {
  constructor(both) {
    super(both[0]);
    this.both = both;
  }
}

// A header holds bytes, so a key is sent as its UTF-8.
function headers(key) {
  return key ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}` } : {};
}

async function refusal(response, key) {
  if (response.status === 401) {
    one("#key").hidden = false;
    return new Refusal(key ? WORDS.wrongKey : WORDS.needsKey);
  }
  if (response.status in BY_STATUS) return new Refusal(WORDS[BY_STATUS[response.status]]);
  const { error, error_zh: chinese } = await response.json().catch(() => ({ error: response.status }));
  return new Refusal(inBoth((side) => `${WORDS.refused[side]} ${[error, chinese ?? error][side]}`));
}

export async function call(path, options = {}) {
  const key = one("#key input").value.trim();
  const lost = (error) => {
    throw error.name === "AbortError" ? error : new Refusal(WORDS.unreachable);
  };
  const response = await fetch(path, { ...options, headers: headers(key) }).catch(lost);
  if (!response.ok) throw await refusal(response, key);
  return response.json().catch(lost);
}
