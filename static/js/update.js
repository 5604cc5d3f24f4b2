// Updates the page with HTML from the server. Only the differences are applied, so the focus, the
// scroll position and typed text are kept.
import { $, $$, on } from "./page.js";

// The player or a script sets these attributes. Removing a tabindex would lose the focus.
const KEPT_ATTRIBUTES = ["open", "tabindex"];

let title = document.title; // The last title from the server. A script may have added to it.
let edits = 0;
const lastEdit = new Map(); // Maps a field's name to the number of its latest edit.
let typingIn = null; // The field that the player has typed in and has not yet left.
export const editsSoFar = () => edits;

on("input", "[name]", (event, field) => {
  lastEdit.set(field.name, ++edits);
  if (event.inputType) typingIn = field;
});
on("focusout", "input, textarea", () => (typingIn = null));
on("pointerdown", "button", () => (typingIn = null)); // Safari leaves the focus where it was.

// Sets a field's value as if the player had entered it.
export function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Shows a fetched page. `seen` is the number of edits at the time of the request. Later edits are
// kept.
export function show(page, seen = 0) {
  const focused = document.activeElement;
  const cell = focused.closest("td");
  const fresh = $("#main", page);
  document.title = title = page.title || title;
  if (fresh.hasAttribute("data-update")) patchParts(fresh, seen);
  else patch($("#main"), fresh, seen);
  document.dispatchEvent(new Event("updated"));
  if (focused.isConnected) return;
  const heir = cell?.isConnected ? ($("button, input", cell) ?? cell) : $("#main [tabindex='0']");
  heir?.focus({ preventScroll: true });
}

// The response to most shots has only the parts and the cells that changed.
function patchParts(update, seen) {
  for (const part of $$(":scope > [id]", update)) patch($(`#${part.id}`), part, seen);
  for (const cell of $$("td", update)) patch($(`#${cell.closest("table").id} [data-cell=${cell.dataset.cell}]`), cell, seen);
  $("[data-game]").dataset.version = update.dataset.version;
  for (const field of $$("[name=version]")) field.value = update.dataset.version;
}

function patch(old, fresh, seen) {
  if (old.matches("template")) return old.replaceWith(fresh);
  const property = old.matches("[type=checkbox], [type=radio]") ? "checked" : "value";
  const [before, given] = [old[property], fresh[property]];
  patchAttributes(old, fresh);
  patchChildren(old, fresh, seen);
  if (!old.matches("input, select, textarea")) return;
  const theirs = old === typingIn || lastEdit.get(old.name) > seen || old.matches("[data-keep]");
  const wanted = theirs ? before : given;
  // A half-typed number reads as "", so write the value only if it differs.
  if (old[property] !== wanted) old[property] = wanted;
  // The player is about to type here. Select the new value, so that typing replaces it.
  if (wanted !== before && old === document.activeElement) old.select?.();
}

function patchAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !KEPT_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

// An element is patched only from an element of the same kind, so that one field or form never
// turns into another.
const kindOf = (element) => [element.nodeName, ...["data-key", "id", "name", "action"].map((name) => element.getAttribute(name))].join();

function patchChildren(old, fresh, seen) {
  const spare = [...old.children];
  const pairs = [...fresh.childNodes].map((child) => {
    const found = child.tagName ? spare.findIndex((each) => kindOf(each) === kindOf(child)) : -1;
    return [child, found < 0 ? null : spare.splice(found, 1)[0]];
  });
  spare.forEach((element) => element.remove());
  let next = old.firstChild;
  const dropNext = () => {
    const dropped = next;
    next = next.nextSibling;
    dropped.remove();
  };
  for (const [child, match] of pairs) {
    while (match && next !== match && next.nodeType === Node.TEXT_NODE) dropNext();
    const place = next;
    if (match ? match === place : !child.tagName && place?.nodeType === child.nodeType) next = place.nextSibling;
    else old.insertBefore(match ?? child, place);
    if (match) patch(match, child, seen);
    else if (next !== place && place.nodeValue !== child.nodeValue) place.nodeValue = child.nodeValue;
  }
  while (next) dropNext();
}
