// What has been typed and added lasts through a reload, for as long as the browser's tab is open.

const tooLarge = new Set();

export const loadDraft = (name) => JSON.parse(sessionStorage.getItem(name));

export function saveDraft(name, draft) {
  try {
    sessionStorage.setItem(name, JSON.stringify(draft));
    tooLarge.delete(name);
  } catch {
    sessionStorage.removeItem(name);
    tooLarge.add(name);
  }
}

// The browser asks before a draft that it has no room for is lost.
window.addEventListener("beforeunload", (event) => {
  if (tooLarge.size) event.preventDefault();
});
