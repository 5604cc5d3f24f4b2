// Fires shots without a reload. The player presses a cell, ticks the cells of a salvo, or types.
import { act, fieldsOf, post, waiting } from "./actions.js";
import { cellNamed, inLatin } from "./grid.js";
import { $, $$, Refusal, always, fetchPage, keepSaying, on, pause, say, stored } from "./page.js";
import { show } from "./update.js";

const REACTION_MS = 1000;
const FIGURES_MS = 1000;

const aimedAt = () => waiting.filter(({ fires }) => fires).map(({ name }) => name);
const cellsOf = (volley) => ($("#target") ? volley.split(/[ ,](?=[A-Z])/).flatMap((name) => cellNamed($("#target"), name) ?? []) : []);
const ticked = () => $$("#target :checked");
const typedCells = () => inLatin($("#typed")?.value ?? "").match(/[A-Z]\d+/g) ?? [];
const aim = () => [...new Set([...ticked().map(({ value }) => value), ...typedCells()])];
const due = () => Number($("[data-volley]")?.dataset.volley);
let tooLate = []; // Shots that were still in the queue when the turn ended.

// A volley is one string with the names of its cells.
function fire(volley) {
  tooLate = [];
  if (!aimedAt().includes(volley)) act({ name: volley, fires: true, run: () => send(volley) });
}

async function send(volley) {
  const form = $("[data-fire]");
  if ($("[data-game]").dataset.status !== "your-turn") {
    tooLate.push(volley);
    aimAt(cellsOf(volley));
    if ($("#review")) return;
    return keepSaying($("[data-volley]") ? say("aim-kept") : say("too-late", { cells: tooLate }));
  }
  const fields = fieldsOf(form, { name: "cell", value: volley });
  fields.delete("typed"); // Any text in this field is for the next volley.
  const page = await post(form, fields).catch((error) => {
    aimAt(cellsOf(volley));
    throw error;
  });
  const stillAimed = $$("#target :checked", page).map(({ value }) => value);
  const aimedSince = ticked().length > 0;
  show(page);
  aimAt(cellsOf(stillAimed.join(" ")));
  if (aimedSince && aim().length === due()) aimChanged();
  const refused = $("[data-notice]")?.textContent;
  if (refused && waiting.length > 1) keepSaying(refused); // The next response replaces the notice.
}

// That message stops being true when the turn comes back.
always(() => {
  if (!tooLate.length || $("[data-game]").dataset.status === "waiting") return;
  tooLate = [];
  keepSaying("");
});

function aimAt(cells) {
  for (const box of cells.flatMap((cell) => $("input", cell) ?? [])) box.checked = true;
  showCount();
}

// A salvo's aim is kept through a reload. On a shared device, each side has its own.
const aimKey = () => `aim ${$("[data-game]").dataset.live} ${$("[data-game]").dataset.side}`;

function showCount() {
  const [count, number] = [$("#count span"), aim().length];
  if (!count) return;
  if (count.textContent !== `${number}`) count.textContent = number;
  $("#count").classList.toggle("error", number > due());
  stored(() => sessionStorage.setItem(aimKey(), [...aimedAt(), ...aim()].join(" ")));
}

// An error is about the cells that were sent, so it is removed when the player chooses others.
function aimChanged() {
  showCount();
  $("[data-notice]").textContent = "";
}

// A cell that has been fired at has no box to tick, so an old aim does no harm.
aimAt(cellsOf(stored(() => sessionStorage.getItem(aimKey())) ?? ""));
always(showCount);
on("input", "#target, #typed", aimChanged);

on("click", "[data-aim]", (event, link) => {
  event.preventDefault();
  for (const box of ticked()) box.checked = false;
  $("#typed").value = "";
  aimAt(cellsOf(link.dataset.aim));
  aimChanged();
});

// When a friend joins, the board takes the place of the invitation's buttons with no warning. A
// press that was already on its way to one of them must not fire a shot.
let [oldButtons, replacedAt] = [[], 0];

document.addEventListener("refreshing", () => {
  if ($("#target")) return;
  [oldButtons, replacedAt] = [$$("main .button").map((button) => button.getBoundingClientRect()), Date.now()];
});

on("click", "#target", (event) => {
  const { detail, clientX: x, clientY: y } = event;
  const wasAButton = oldButtons.some(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
  if (detail && wasAButton && Date.now() - replacedAt < REACTION_MS) event.preventDefault();
});

function markPending() {
  for (const cell of $$("[data-pending]")) cell.removeAttribute("data-pending");
  for (const cell of aimedAt().flatMap(cellsOf)) cell.setAttribute("data-pending", "");
}

always(markPending);
document.addEventListener("queued", markPending);

let cameFromGrid = false;

function finishTyping() {
  const typed = inLatin($("#typed")?.value ?? "").trim();
  if (typed) $("#typed").value = "";
  if (cameFromGrid) $("#target [tabindex='0']").focus({ preventScroll: true });
  cameFromGrid = false;
  return typed;
}

on("submit", "[data-fire], form.typed", (event, form) => {
  event.preventDefault();
  const button = event.submitter;
  if (button?.name === "cell") return fire(button.value);
  if (button?.name === "hint") return act({ name: button.textContent, run: async () => show(await post(form, fieldsOf(form, button))) });
  const [boxes, typed] = [ticked(), typedCells()];
  const onlyTicked = boxes.map(({ value }) => value).filter((name) => !typed.includes(name));
  const volley = [...onlyTicked, finishTyping()].join(" ").trim();
  // The volley's cells now show as pending, and the player can aim the next volley.
  for (const box of boxes) box.checked = false;
  if (volley || !waiting.length) fire(volley);
  showCount();
});

on("keydown", "#typed", (event) => event.key === "Escape" && finishTyping());

// Typing a letter or a digit on the grid starts a new typed shot.
on("keydown", "#target", (event) => {
  if (!/^[A-Z0-9]$/.test(inLatin(event.key)) || event.ctrlKey || event.metaKey || event.altKey) return;
  cameFromGrid = true;
  if ($("#typed")) $("#typed").value = "";
  $("#typed")?.focus();
});

// The ending's figures are slow to work out, so they are fetched after the last shot's result shows.
let isFetchingFigures = false;
always(async () => {
  if (isFetchingFigures) return;
  isFetchingFigures = true;
  while ($("[data-figures]")) {
    const page = await fetchPage($("[data-figures]").href).catch((error) => error);
    if (page instanceof Refusal) break; // The link stays, and it leads to the reason.
    for (const part of page instanceof Error ? [] : $$("[data-slow]", page)) $(`#${part.id}`)?.replaceWith(part);
    if ($("[data-figures]")) await pause(FIGURES_MS);
  }
  isFetchingFigures = false;
});

// Scrolls the latest shot into view. On a large board, it may be out of sight after a typed shot or
// a reload.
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
