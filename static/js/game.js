// Fires without a reload, by a cell's button or by typing its name.
import { act, fieldsOf, post, waiting } from "./actions.js";
import { cellNamed } from "./grid.js";
import { $, $$, always, fetchPage, keepSaying, on } from "./page.js";
import { show } from "./update.js";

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
  for (const name of aimedAt()) cellNamed($("#target"), name)?.setAttribute("data-pending", "");
}

always(markPending);
document.addEventListener("queued", markPending);

on("submit", "[data-fire]", (event) => {
  event.preventDefault();
  if (event.submitter) fire(event.submitter.value);
});

let cameFromGrid = false;

function finishTyping(form) {
  form.reset();
  if (cameFromGrid) $("#target [tabindex='0']").focus({ preventScroll: true });
  cameFromGrid = false;
}

on("submit", "[data-typed]", (event, form) => {
  event.preventDefault();
  fire(form.elements.cell.value.trim().toUpperCase());
  finishTyping(form);
});

on("keydown", "[data-typed]", (event, form) => event.key === "Escape" && finishTyping(form));

// A letter or a digit typed on the grid starts a typed shot, afresh.
on("keydown", "#target", (event) => {
  if (!/^[a-z0-9]$/i.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  cameFromGrid = true;
  $("[data-typed]")?.reset();
  $("#typed")?.focus();
});

// The ending's figures take the server a moment, so they follow the last shot's answer.
let askedForFigures = false;
always(() => {
  const link = $("[data-figures]");
  if (!link || askedForFigures) return;
  askedForFigures = true;
  fetchPage(link.href).then((page) => $("#figures").replaceWith($("#figures", page)), () => {});
});

// On a board that scrolls in its frame, a typed shot may land out of sight, as after a reload.
let lastShown = null;
always(() => {
  const cell = $$("#target .latest").at(-1);
  if (!cell || cell === lastShown || waiting.length > 1) return;
  lastShown = cell;
  const [frame, box] = [cell.closest(".sea"), cell.getBoundingClientRect()];
  const { left, top, right, bottom } = frame.getBoundingClientRect();
  if (box.right < left || box.left > right) frame.scrollLeft += box.left - (left + right) / 2;
  if (box.bottom < top || box.top > bottom) frame.scrollTop += box.top - (top + bottom) / 2;
});
