// Checks files without a reload, so that Back never has to send a form again.
import { act } from "./actions.js";
import { fieldsNow, newEntry, onReturn, readDraft, restoreDraft, saveDraft } from "./drafts.js";
import { $, fetchPage, on, say } from "./page.js";
import { editsSoFar, show } from "./update.js";

const UPLOAD_TIMEOUT_MS = 180000;
const DOUBLE_PRESS_MS = 500;
const PART_BYTES = 200; // The overhead of each field in a request, beyond its name and content.

const entry = $("#entry");
const url = entry.getAttribute("action");
const [mostFiles, mostBytes, fileBytes] = ["mostFiles", "mostBytes", "fileBytes"].map((limit) => Number(entry.dataset[limit]));
const send = (body) => fetchPage(url, { method: "POST", body, timeout: UPLOAD_TIMEOUT_MS });
const kilobytes = (bytes) => Math.ceil(bytes / 1024);

// Only the start of an oversized file is sent. That is enough for the server to refuse the file.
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
  if (bytes > mostBytes) fault = say("too-large", { size: kilobytes(bytes), most: kilobytes(mostBytes) });
  if (count > mostFiles) fault = say("too-many", { number: count, most: mostFiles });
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

// Opens a row and keeps it under the finger, even if a row above closes. The page then scrolls only
// if it must, to show the details. Chosen files stay chosen.
function openRow(page, button) {
  const { top } = button.getBoundingClientRect();
  show(page, -1);
  saveDraft();
  scrollBy(0, button.getBoundingClientRect().top - top);
  const before = scrollY;
  $("#opened")?.scrollIntoView({ block: "nearest" });
  // Details that are taller than the window must not push their row out of it.
  if ($(".opened")) button.closest("tr").scrollIntoView({ block: "nearest" });
  // Another control may be under the finger now, so the second half of a double press must miss it.
  if (scrollY !== before) $("#main").animate({ pointerEvents: ["none", "none"] }, DOUBLE_PRESS_MS);
}

// Fetches the page for a draft. The server needs only the draft's uploads and what was shown.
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

// Ticking Strict updates the table and its spreadsheet at once.
on("change", "#strict", () => {
  const run = async () => show(await fetchDraft(fieldsNow()), -1);
  if (entry.elements.kept.value) act({ name: $("#strict").labels[0].textContent.trim(), run });
});

onReturn(drawAgain);
if (entry.elements.shown.value) saveDraft(); // The form was sent before this script loaded.
else if (readDraft()?.shown) drawAgain();
