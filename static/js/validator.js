// Validates in place, so that the tab's history holds no form that Back would have to send again.
import { act } from "./actions.js";
import { fieldsNow, newEntry, onReturn, readDraft, restoreDraft, saveDraft } from "./drafts.js";
import { $, fetchPage, on } from "./page.js";
import { editsSoFar, show } from "./update.js";

const UPLOAD_TIMEOUT_MS = 180000;
const PART_BYTES = 200; // What a request spends on each field, beside its name and content.

const entry = $("#entry");
const url = entry.getAttribute("action");
const [mostFiles, mostBytes, fileBytes] = ["mostFiles", "mostBytes", "fileBytes"].map((limit) => Number(entry.dataset[limit]));
const send = (body) => fetchPage(url, { method: "POST", body, timeout: UPLOAD_TIMEOUT_MS });
const kilobytes = (bytes) => `${Math.ceil(bytes / 1024).toLocaleString("en")} KB`;

// Of a file that is too large, its start is enough for the server to say so.
function fieldsOf(form, button) {
  const fields = new FormData(form);
  const files = button?.name ? [] : fields.getAll("files").filter((file) => file.name);
  fields.delete("key");
  fields.delete("files");
  for (const file of files) fields.append("files", /\.zip$/i.test(file.name) ? file : file.slice(0, fileBytes + 1), file.name);
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

function fits(fields) {
  const count = fields.getAll("files").length;
  const bytes = [...fields.values()].reduce((sum, value) => sum + new Blob([value, value.name ?? ""]).size + PART_BYTES, 0);
  let fault = "";
  if (bytes > mostBytes) fault = `That is too large: ${kilobytes(bytes)}, and the site takes up to ${kilobytes(mostBytes)} at once. Send less, or a zip of only the game files.`;
  if (count > mostFiles) fault = `That is ${count} files, and the site takes up to ${mostFiles} at once. Choose fewer.`;
  $("#files-error").textContent = fault;
  if (fault) $("#files-error").scrollIntoView({ block: "nearest" });
  return !fault;
}

on("change", "#files", () => fits(fieldsOf(entry)));

on("submit", "[data-judges]", (event, form) => {
  event.preventDefault();
  const [button, seen] = [event.submitter, editsSoFar()];
  if (!fits(fieldsOf(form, button))) return;
  act({
    name: button?.textContent.trim(),
    run: async () => {
      saveDraft();
      const page = await send(fieldsOf(form, button));
      if (button?.name === "show") return openRow(page, button);
      newEntry(url);
      show(page, seen);
      saveDraft();
      if (button?.name === "edit") return $("#text").focus();
      $("#results").tabIndex = -1;
      $("#results").focus({ preventScroll: true });
      ($(".editing #opened h2") ?? $("h1")).scrollIntoView({ block: "nearest" });
    },
  });
});

// Closing the row above must not move this one from under the finger. Chosen files stay chosen.
function openRow(page, button) {
  const { top } = button.getBoundingClientRect();
  show(page, -1);
  saveDraft();
  scrollBy(0, button.getBoundingClientRect().top - top);
  if (button.getAttribute("aria-expanded") === "false" && $("#opened")) $("#opened").scrollIntoView();
}

// The draft has the uploads and says what was shown, which is all that the server needs.
function fetchDraft(draft) {
  if (!draft.shown) return fetchPage(location.href);
  const fields = new FormData();
  for (const [name, value] of Object.entries(draft)) fields.set(name, value);
  fields.set("csrf_token", entry.elements.csrf_token.value);
  if (draft.shown !== "box") fields.set("show", draft.shown);
  return send(fields);
}

function drawAgain() {
  const draft = readDraft() ?? {};
  act({
    run: async () => {
      show(await fetchDraft(draft), editsSoFar());
      restoreDraft(draft);
    },
  });
}

// The table and its spreadsheet follow the tick at once.
on("change", "#strict", () => {
  const run = async () => show(await fetchDraft(fieldsNow()), -1);
  if (entry.elements.kept.value) act({ name: "Strict", run });
});

onReturn(drawAgain);
if (entry.elements.shown.value) saveDraft(); // It was sent before this script had arrived.
else if (readDraft()?.shown) drawAgain();
