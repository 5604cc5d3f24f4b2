// Keeps what was entered in a form through a reload, or leaving and coming Back.
// A draft belongs to this entry of the tab's history, unless the form gives it a name.
import { $, on, stored } from "./page.js";

const form = () => $("[data-draft]");
const TOKENS = ["csrf_token", "key", "version"];

const entry = history.state?.draft ?? `${Date.now()}`;
const name = `draft ${form().dataset.draft || entry}`;
const markEntry = () => history.replaceState({ draft: entry }, "");
markEntry();
addEventListener("hashchange", markEntry); // A link within the page makes an entry too.

export const draft = stored(() => JSON.parse(sessionStorage.getItem(name)));
export const forgetDraft = () => stored(() => sessionStorage.removeItem(name));

export function saveDraft() {
  const fields = [...new FormData(form())].filter(([field, value]) => typeof value === "string" && !TOKENS.includes(field));
  stored(() => sessionStorage.setItem(name, JSON.stringify(Object.fromEntries(fields))));
}

on("input", "[data-draft]", saveDraft);

// The setup form's fields come and go, so the server restores that one.
if (draft && !form().matches("[data-setup]")) {
  for (const field of form().elements) {
    if (field.type === "checkbox") field.checked = field.name in draft;
    else if (field.name in draft) field.value = draft[field.name];
  }
}
