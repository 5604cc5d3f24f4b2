// Fires without a reload, by a cell's button or by typing its name.
import { act, fieldsOf, post, waiting } from "./actions.js";
import { $, $$, always, keepSaying, on } from "./page.js";
import { show } from "./update.js";

const cellNamed = (name) => $(`#target [data-cell="${CSS.escape(name)}"]`);
const aimedAt = () => waiting.filter(({ verb }) => verb === "fired").map(({ name }) => name);
let tooLate = []; // Shots whose turn had gone by the time that they came to be sent.

function fire(cell) {
  tooLate = [];
  if (!aimedAt().includes(cell)) act({ name: cell, verb: "fired", run: () => send(cell) });
}

async function send(cell) {
  const form = $("[data-fire]");
  if ($("[data-game]").dataset.status !== "your-turn") {
    tooLate.push(cell);
    return $("#review") || keepSaying(`Not fired, as it is no longer your turn: ${tooLate.join(", ")}.`);
  }
  show(await post(form, fieldsOf(form, { name: "cell", value: cell })));
  const refused = $("[data-notice]")?.textContent;
  if (refused && waiting.length > 1) keepSaying(refused); // The next answer will replace the notice.
}

function markPending() {
  for (const cell of $$("[data-pending]")) cell.removeAttribute("data-pending");
  for (const name of aimedAt()) cellNamed(name)?.setAttribute("data-pending", "");
}

always(markPending);
document.addEventListener("queued", markPending);

on("submit", "[data-fire]", (event) => {
  event.preventDefault();
  if (event.submitter) fire(event.submitter.value);
});

let cameFromGrid = false;

on("submit", "[data-typed]", (event, form) => {
  event.preventDefault();
  fire(form.elements.cell.value.replaceAll(" ", "").toUpperCase());
  form.reset();
  if (cameFromGrid) $("#target [tabindex='0']").focus({ preventScroll: true });
  cameFromGrid = false;
});

// A letter typed on the grid starts a typed shot.
on("keydown", "#target", (event) => {
  if (!/^[a-z]$/i.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  cameFromGrid = true;
  $("#typed")?.focus();
});
