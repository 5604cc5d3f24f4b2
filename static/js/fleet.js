// Reads and draws the ships on the setup form's board. Whether a ship fits is only a hint here,
// based on the gap between ships that the server states.
import { cellAt, extent, position } from "./grid.js";
import { $, $$ } from "./page.js";

export const grid = () => $("#fleet");
export const hullOf = ({ number }) => $(`[data-hull="${number}"]`);
export const direction = ({ down }) => (down ? "down" : "across");
const span = ({ size, down }) => ({ rows: down ? size : 1, cols: down ? 1 : size });

// Reads the ships from the page each time, so that they are never out of date after a shuffle.
export function ships() {
  return $$("[data-ship]").map((row, number) => {
    const hull = hullOf({ number });
    const at = hull && position(hull.closest("td"));
    return { number, row, at, down: hull?.matches(".down"), size: Number(row.dataset.size), name: row.dataset.name };
  });
}

function near(one, other, gap) {
  const meet = (axis, length) =>
    one.at[axis] < other.at[axis] + span(other)[length] + gap && other.at[axis] < one.at[axis] + span(one)[length] + gap;
  return meet("row", "rows") && meet("col", "cols");
}

export const shipAt = (cell) => ships().find((ship) => ship.at && near(ship, { at: position(cell), size: 1 }, 0));

export const cellsOf = ({ at, size, down }) =>
  Array.from({ length: size }, (_, step) => cellAt(grid(), at.row + (down ? step : 0), at.col + (down ? 0 : step)));

// Returns the ship with its cell number `along` at this position, moved back if it would cross an
// edge.
export function movedTo(ship, { row, col }, along = 0) {
  const board = extent(grid());
  const clamp = (value, length) => Math.max(0, Math.min(value, board[length] - span(ship)[length]));
  return { ...ship, at: { row: clamp(row - (ship.down ? along : 0), "rows"), col: clamp(col - (ship.down ? 0 : along), "cols") } };
}

export function obstacle(ship, fleet = ships()) {
  const gap = Number($("[data-placing]").dataset.gap);
  return fleet.find((other) => other.at && other.number !== ship.number && near(ship, other, gap));
}

export const fits = (ship, fleet) => !cellsOf(ship).includes(null) && !obstacle(ship, fleet);

// Returns the ship turned around one of its cells, or undefined if it fits nowhere. A place that
// still covers that cell is best, so that a second tap finds the same ship.
export function turned(ship, pivot) {
  const [fleet, other] = [ships(), { ...ship, down: !ship.down }];
  const wish = movedTo(other, position(pivot), Math.max(0, cellsOf(ship).indexOf(pivot))).at;
  const cost = (spot) =>
    Math.abs(spot.at.row - wish.row) + Math.abs(spot.at.col - wish.col) + (cellsOf(spot).includes(pivot) ? 0 : ship.size);
  const spots = $$("td", grid()).map((cell) => ({ ...other, at: position(cell) }));
  return spots.filter((spot) => fits(spot, fleet)).sort((a, b) => cost(a) - cost(b))[0];
}

export function draw(ship) {
  const before = ships()[ship.number];
  if (before.at) for (const cell of cellsOf(before)) cell.dataset.state = "water";
  hullOf(ship)?.remove();
  const hull = $(`.${direction(ship)}`, $("template", ship.row).content).cloneNode(true);
  hull.dataset.hull = ship.number;
  for (const cell of cellsOf(ship)) cell.dataset.state = "ship";
  cellsOf(ship)[0].append(hull);
}

// Slides a carried ship to where it would land, and marks if it fits there. With no ship, it puts
// everything back.
export function showCarried(ship) {
  for (const cell of $$("[data-drop]")) delete cell.dataset.drop;
  for (const hull of $$("[data-hull][style]")) hull.removeAttribute("style");
  if (!ship) return;
  const cells = cellsOf(ship);
  const verdict = fits(ship) ? "legal" : "illegal";
  for (const cell of cells) cell.dataset.drop = verdict;
  const [from, to] = [hullOf(ship).closest("td"), cells[0]].map((cell) => cell.getBoundingClientRect());
  hullOf(ship).style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
}
