// Moves and turns ships by mouse, touch or keyboard. This script only fills in the form, and the
// server checks the result.
import { cellsOf, direction, draw, fits, grid, hullOf, movedTo, obstacle, shipAt, ships, showCarried, turned } from "./fleet.js";
import { focusCell, position } from "./grid.js";
import { $, always, on, say, toast } from "./page.js";
import { onCurrentBoard, preview } from "./setup.js";
import { fill } from "./update.js";

const DRAG_PIXELS = 8;
const CELL = ".placing:not(.idle) td";

let selected = null; // The number of the ship that was touched last. A tap on water moves it there.
let carrying = false; // True while the selected ship follows the keyboard's focus.
let drag = null;
let justDragged = false;

function select(number, carries = false) {
  [selected, carrying] = [number, carries];
  showCarried(null);
  showSelected();
}

function showSelected() {
  for (const ship of ships()) hullOf(ship)?.classList.toggle("held", ship.number === selected);
}

// The ship is drawn at once, so that the player does not try again. The preview may correct it.
function put(ship) {
  const other = obstacle(ship);
  if (other) return toast(say("in-the-way", { ship: other.name }));
  const start = cellsOf(ship)[0].dataset.cell;
  draw(ship);
  fill($("input", ship.row), start);
  fill($("select", ship.row), direction(ship));
  select(ship.number);
  toast(say(direction(ship), { ship: ship.name, cell: start }), { unseen: true });
  preview();
}

function turn(ship, pivot) {
  const spot = turned(ship, pivot);
  select(ship.number);
  return spot ? put(spot) : toast(say("no-room", { ship: ship.name }));
}

// Draws the ships that were moved after the preview was requested, because the preview lacks them.
function drawUnconfirmed() {
  let moved = ships().flatMap((ship) => {
    const [start, way] = [$("input", ship.row), $("select", ship.row)];
    if (start.value === start.defaultValue && way.selectedOptions[0].defaultSelected) return [];
    const cell = $(`#fleet [data-cell="${CSS.escape(start.value)}"]`);
    return cell ? { ...ship, down: way.value === "down", at: position(cell) } : [];
  });
  // One ship may have taken the old place of another, so they are judged and marked together.
  const fleet = ships().map((ship) => moved.find(({ number }) => number === ship.number) ?? ship);
  moved = moved.filter((ship) => fits(ship, fleet));
  moved.forEach(draw);
  for (const cell of moved.flatMap(cellsOf)) cell.dataset.state = "ship";
}

// Returns the dragged ship at the pointer. Beyond the board, the ship stays at the nearest edge.
function dragged({ clientX, clientY }) {
  const ship = ships()[drag.number];
  if (!ship?.at) return null;
  const { x, y, width, height } = $("td", grid()).getBoundingClientRect();
  return movedTo(ship, { row: Math.floor((clientY - y) / height), col: Math.floor((clientX - x) / width) }, drag.along);
}

on("pointerdown", CELL, (event, cell) => {
  const ship = event.button === 0 && shipAt(cell);
  drag = ship ? { number: ship.number, along: cellsOf(ship).indexOf(cell), x: event.clientX, y: event.clientY } : null;
});

document.addEventListener("pointermove", (event) => {
  if (!drag || (!drag.started && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PIXELS)) return;
  if (!drag.started) select(drag.number);
  drag.started = true;
  showCarried(dragged(event));
});

document.addEventListener("pointerup", (event) => {
  const dropped = drag?.started && dragged(event);
  drag = null;
  if (!dropped) return;
  justDragged = true;
  setTimeout(() => (justDragged = false));
  showCarried(null);
  onCurrentBoard(() => ships()[dropped.number]?.size === dropped.size && !cellsOf(dropped).includes(null) && put(dropped));
});

document.addEventListener("pointercancel", () => {
  drag = null;
  showCarried(null);
});

const selectedAt = (cell) => ships()[selected]?.at && movedTo(ships()[selected], position(cell));

function tap(cell) {
  if (shipAt(cell)) turn(shipAt(cell), cell);
  else if (selectedAt(cell)) put(selectedAt(cell));
}

function pickUp(ship) {
  select(ship.number, true);
  focusCell(cellsOf(ship)[0]);
  showCarried(ship);
}

function press(key, cell) {
  const [carried, there] = [carrying && selectedAt(cell), shipAt(cell)];
  if (key === "escape") select(null);
  else if (key === "r" && carried) {
    turn(ships()[selected], cell);
    pickUp(ships()[selected]);
  } else if (key === "r" && there) turn(there, cell);
  else if (key === "enter" || key === " ") {
    if (carried) put(carried);
    else if (there) {
      pickUp(there);
      toast(say("picked-up", { ship: there.name }), { unseen: true });
    }
  }
}

on("click", CELL, (_, cell) => justDragged || onCurrentBoard(() => cell.isConnected && tap(cell)));
on("keydown", CELL, (event, cell) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.code === "KeyR" && !/[a-z]/i.test(event.key) ? "r" : event.key.toLowerCase(); // A layout may have no R.
  onCurrentBoard(() => cell.isConnected && press(key, cell));
});

function showCarriedByKey() {
  const cell = document.activeElement.closest(CELL);
  if (carrying) cell ? showCarried(selectedAt(cell)) : select(null);
}

on("focusin", "body", showCarriedByKey);

// These buttons and a change of fleet replace the ships, so they clear the selection.
on("submit", "[data-setup]", (event) => event.submitter?.name !== "preview" && select(null));
on("change", ".yard", () => select(null));

always(() => {
  drawUnconfirmed();
  showSelected();
  showCarriedByKey();
});
