// Places ships by mouse, touch or keyboard. This script only fills in the form, and the server
// checks the result. The colour of a drop is a hint, based on the gap between ships that the server
// states.
import { cellAt, extent, focusCell, position } from "./grid.js";
import { $, $$, always, on, toast } from "./page.js";
import { onCurrentBoard, preview } from "./setup.js";
import { fill } from "./update.js";

const DRAG_PIXELS = 6;

const grid = () => $("#fleet");
let held = null; // The number of the selected ship.
let moving = false; // True if choosing a cell moves the selected ship. After a drop, it only rotates.
let drag = null;

// Reads the ships from the page each time, so that they are never out of date after a shuffle.
function ships() {
  return $$("[data-ship]").map((row, number) => {
    const hull = $(`[data-hull="${number}"]`);
    const first = hull?.closest("td");
    const down = hull ? hull.matches(".down") : $("select", row).value === "down";
    return { number, row, down, size: Number(row.dataset.size), name: row.dataset.name, at: first && position(first) };
  });
}

const direction = ({ down }) => (down ? "down" : "across");
const span = ({ size, down }) => ({ rows: down ? size : 1, cols: down ? 1 : size });

function near(one, other, gap) {
  const meet = (axis, length) =>
    one.at[axis] < other.at[axis] + span(other)[length] + gap && other.at[axis] < one.at[axis] + span(one)[length] + gap;
  return meet("row", "rows") && meet("col", "cols");
}

const shipAt = (cell) => ships().find((ship) => ship.at && near(ship, { at: position(cell), size: 1 }, 0));

// Returns the ship with its first cell at this position, moved back if it would cross an edge.
function movedTo(ship, row, col) {
  const board = extent(grid());
  const clamp = (value, length) => Math.max(0, Math.min(value, board[length] - span(ship)[length]));
  return { ...ship, at: { row: clamp(row, "rows"), col: clamp(col, "cols") } };
}

function heldBy(ship, cell, along = 0) {
  const { row, col } = position(cell);
  return movedTo(ship, row - (ship.down ? along : 0), col - (ship.down ? 0 : along));
}

const cellsOf = ({ at, size, down }) =>
  Array.from({ length: size }, (_, step) => cellAt(grid(), at.row + (down ? step : 0), at.col + (down ? 0 : step)));

function obstacle(ship, others = ships()) {
  if (cellsOf(ship).includes(null)) return "the edge";
  const gap = Number($("[data-placing]").dataset.gap);
  return others.find((other) => other.at && other.number !== ship.number && near(ship, other, gap))?.name;
}

function showDrop(ship) {
  for (const cell of $$("[data-drop]")) delete cell.dataset.drop;
  if (!ship) return;
  const verdict = obstacle(ship) ? "illegal" : "legal";
  for (const cell of cellsOf(ship)) if (cell) cell.dataset.drop = verdict;
}

function showHeld() {
  for (const { number, row } of ships()) {
    $(".berth", row).setAttribute("aria-pressed", number === held);
    $(`[data-hull="${number}"]`)?.classList.toggle("held", number === held);
  }
}

function hold(number, moves = true) {
  [held, moving] = [number, moves && number !== null];
  showDrop(null);
  showHeld();
}

// Draws the ship at once, so that the player does not tap again. The next preview may correct it.
function draw(ship) {
  const before = ships()[ship.number];
  if (before.at) for (const cell of cellsOf(before)) cell.dataset.state = "water";
  $(`[data-hull="${ship.number}"]`)?.remove();
  const hull = $(".ship", ship.down ? $("template", ship.row).content : ship.row).cloneNode(true);
  hull.dataset.hull = ship.number;
  for (const cell of cellsOf(ship)) cell.dataset.state = "ship";
  cellsOf(ship)[0].append(hull);
  $(".berth", ship.row).classList.add("placed");
}

// Draws the ships that were placed after the preview was requested, because the preview lacks them.
function drawUnconfirmed() {
  for (const ship of ships()) {
    const [start, way] = [$("input", ship.row), $("select", ship.row)];
    if (start.value === start.defaultValue && way.selectedOptions[0].defaultSelected) continue;
    const cell = $(`#fleet [data-cell="${CSS.escape(start.value)}"]`);
    const moved = cell && { ...ship, down: way.value === "down", at: position(cell) };
    if (moved && !obstacle(moved)) draw(moved);
  }
}

function put(ship) {
  const blocker = obstacle(ship);
  if (blocker) return toast(`${ship.name} does not fit there: ${blocker} is in the way.`);
  const start = cellsOf(ship)[0].dataset.cell;
  draw(ship);
  fill($("input", ship.row), start);
  fill($("select", ship.row), direction(ship));
  hold(ship.number, false);
  toast(`${ship.name} at ${start}, ${direction(ship)}.`, { unseen: true });
  preview();
}

// Rotates the selected ship around its first cell. If it does not fit there, it moves to the
// nearest place where it fits.
function rotate() {
  const fleet = ships();
  if (!fleet[held] || !grid()) return toast("Pick a ship first.");
  const turned = { ...fleet[held], down: !fleet[held].down };
  const cursor = document.activeElement.closest("#fleet td");
  if (!turned.at) {
    fill($("select", turned.row), direction(turned));
    toast(`${turned.name} will point ${direction(turned)}.`);
    return showDrop(cursor && heldBy(turned, cursor));
  }
  const distance = ({ at }) => Math.abs(at.row - turned.at.row) + Math.abs(at.col - turned.at.col);
  const spots = $$("td", grid()).map((cell) => heldBy(turned, cell));
  const [best] = spots.filter((spot) => !obstacle(spot, fleet)).sort((a, b) => distance(a) - distance(b));
  if (!best) return toast(`There is no room to rotate ${turned.name}.`);
  const stillMoving = moving;
  put(best);
  hold(turned.number, stillMoving);
}

function choose(cell) {
  const [fleet, there] = [ships(), shipAt(cell)];
  if (moving && fleet[held] && !fleet[held].at) return put(heldBy(fleet[held], cell));
  if (there) return there.number === held ? rotate() : hold(there.number);
  const next = moving ? fleet[held] : (fleet.find((ship) => !ship.at) ?? fleet[held]);
  return next ? put(heldBy(next, cell)) : toast("Pick a ship first.");
}

// On the keyboard, R rotates a ship, so Enter only picks it up and puts it down.
function chooseByKey(cell) {
  const there = shipAt(cell);
  if (moving) return put(heldBy(ships()[held], cell));
  if (!there) return choose(cell);
  hold(there.number);
  toast(`${there.name} picked up.`, { unseen: true });
  focusCell(cellsOf(there)[0]);
}

const cellUnder = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("#fleet td");
const hover = (cell) => showDrop(cell && moving && ships()[held] ? heldBy(ships()[held], cell) : null);

on("pointerdown", "#fleet td, .berth", (event, source) => {
  const onBoard = source.matches("td");
  const ship = onBoard ? shipAt(source) : ships()[source.parentElement.dataset.ship];
  const along = onBoard && ship ? cellsOf(ship).indexOf(source) : 0;
  drag = ship && event.button === 0 ? { number: ship.number, along, x: event.clientX, y: event.clientY } : null;
});

document.addEventListener("pointermove", (event) => {
  const cell = cellUnder(event);
  if (!drag) return event.pointerType === "mouse" && hover(cell);
  if (!drag.started && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PIXELS) return;
  if (!drag.started) hold(drag.number);
  drag.started = true;
  showDrop(cell && heldBy(ships()[drag.number], cell, drag.along));
});

let justDragged = false;
document.addEventListener("pointerup", (event) => {
  const [dropped, cell] = [drag, cellUnder(event)];
  drag = null;
  justDragged = Boolean(dropped?.started);
  if (!justDragged) return;
  setTimeout(() => (justDragged = false));
  hold(dropped.number, false);
  if (cell) onCurrentBoard(() => cell.isConnected && put(heldBy(ships()[dropped.number], cell, dropped.along)));
});

document.addEventListener("pointercancel", () => {
  drag = null;
  showDrop(null);
});

on("click", "#fleet td", (_, cell) => justDragged || onCurrentBoard(() => cell.isConnected && choose(cell)));
on("click", "[data-rotate]", rotate);
on("focusin", "#fleet td", (event, cell) => event.target.matches(":focus-visible") && hover(cell));

on("click", ".berth", (event, berth) => {
  if (justDragged || !grid()) return;
  const number = Number(berth.parentElement.dataset.ship);
  if (number === held && moving) return rotate();
  hold(number);
  const byKeyboard = event.detail === 0;
  if (byKeyboard) focusCell($("[tabindex='0']", grid()));
});

on("keydown", "[data-placing]:not(.idle)", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const cell = event.target.closest("#fleet td");
  if (event.key === "Escape") hold(null);
  if (cell && ["Enter", " "].includes(event.key)) onCurrentBoard(() => chooseByKey(cell));
  if (event.key.toLowerCase() === "r") {
    if (cell && !moving && shipAt(cell)) hold(shipAt(cell).number, false);
    rotate();
  }
});

// These buttons and a change of fleet replace the ships, so they clear the selection.
on("submit", "[data-setup]", (event) => event.submitter?.name !== "preview" && hold(null));
on("change", ".yard", () => hold(null));

always(() => {
  drawUnconfirmed();
  showHeld();
});
