// Keeps what the player entered in a form after a reload, or after leaving and pressing Back. A
// draft belongs to the current entry of the tab's history, unless the form gives the draft a name.
import { $, on, stored } from "./page.js";

const form = () => $("[data-draft]");
const TOKENS = ["csrf_token", "key", "version"];

let entry = history.state?.draft ?? `${Date.now()}`;
const name = () => `draft ${form().dataset.draft || entry}`;
const markEntry = () => history.replaceState({ draft: entry }, "");
markEntry();

// A link within the page clears the entry's state, and no event reports that reliably: Firefox may
// send none, and a busy Chromium may reload first. So follow the link here, and mark the entry again.
on("click", "a[href^='#']", (event, link) => {
  event.preventDefault();
  location.replace(link.href);
  markEntry();
});

export const readDraft = () => stored(() => JSON.parse(sessionStorage.getItem(name())));
export const draft = readDraft();

export function fieldsNow() {
  return Object.fromEntries([...new FormData(form())].filter(([field, value]) => typeof value === "string" && !TOKENS.includes(field)));
}

export const saveDraft = () => stored(() => sessionStorage.setItem(name(), JSON.stringify(fieldsNow())));

export function restoreDraft(fields) {
  for (const field of form().elements) {
    if (field.type === "checkbox") field.checked = field.name in fields;
    else if (field.name in fields && field.type !== "hidden") field.value = fields[field.name];
  }
}

// Adds a history entry, so that Back can undo a change that was made without a reload. The old
// entry keeps its draft.
export function newEntry(url) {
  entry = `${Date.now()}`;
  history.pushState({ draft: entry }, "", url);
}

export function onReturn(step) {
  addEventListener("popstate", ({ state }) => {
    if (!state || state.draft === entry) return;
    entry = state.draft;
    step();
  });
}

on("input", "[data-draft]", saveDraft);

// The setup form's fields depend on its values, so setup.js has the server restore that draft.
if (draft && !form().matches("[data-setup]")) restoreDraft(draft);
