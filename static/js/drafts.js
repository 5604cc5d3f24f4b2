// Keeps what was entered in a form through a reload, or leaving and coming Back.
// A draft belongs to this entry of the tab's history, unless the form gives it a name.
import { $, on, stored } from "./page.js";

const form = () => $("[data-draft]");
const TOKENS = ["csrf_token", "key", "version"];

let entry = history.state?.draft ?? `${Date.now()}`;
const name = () => `draft ${form().dataset.draft || entry}`;
const markEntry = () => history.replaceState({ draft: entry }, "");
markEntry();
addEventListener("hashchange", markEntry); // A link within the page makes an entry too.

export const readDraft = () => stored(() => JSON.parse(sessionStorage.getItem(name())));
export const draft = readDraft();
export const forgetDraft = () => stored(() => sessionStorage.removeItem(name()));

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

// For a page that changes in place, and has Back undo that. The old entry keeps its draft.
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

// The setup form's fields come and go, so the server restores that one.
if (draft && !form().matches("[data-setup]")) restoreDraft(draft);
