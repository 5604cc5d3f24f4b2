// Makes each grid one tab stop. The arrow keys move the focus inside the grid.
import { $, $$, always, on } from "./page.js";

const stops = new Map(); // Maps a grid's id to the name of the cell that Tab goes to.
const focusable = (cell) => $("button, input", cell) ?? cell;

export const position = (cell) => ({ row: cell.parentElement.rowIndex - 1, col: cell.cellIndex - 1 });
export const cellAt = (grid, row, col) => (row >= 0 && col >= 0 && grid.rows[row + 1]?.cells[col + 1]) || null;
export const extent = (grid) => ({ rows: grid.rows.length - 1, cols: grid.rows[0].cells.length - 1 });

// Reads full-width characters, Arabic digits and Cyrillic look-alikes as `in_latin` does in cells.py.
const [CYRILLIC, LATIN] = ["АВСЕНІЈКМОРЅТХУ", "ABCEHIJKMOPSTXY"];
export const inLatin = (typed) =>
  typed.normalize("NFKC").toUpperCase()
    .replace(/\p{Script=Cyrillic}/gu, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter)
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) % 16);

// Finds the cell to mark while the player types: "7b." is B7. The server decides what a shot means.
export const cellNamed = (grid, typed) => {
  const [letters, number] = [inLatin(typed).replace(/[^A-Z]/g, ""), Number(inLatin(typed).replace(/\D/g, ""))];
  return $(`[data-cell="${letters}${number}"]`, grid);
};
export const focusCell = (cell) => focusable(cell).focus();

function setStop(grid) {
  const cells = $$("td", grid);
  const stop = cells.find((cell) => cell.dataset.cell === stops.get(grid.id)) ?? cells[0];
  for (const cell of cells) {
    const index = cell === stop ? "0" : "-1";
    if (focusable(cell) !== cell && cell.hasAttribute("tabindex")) {
      const hadFocus = cell === document.activeElement;
      cell.removeAttribute("tabindex");
      if (hadFocus) focusable(cell).focus({ preventScroll: true });
    }
    if (focusable(cell).getAttribute("tabindex") !== index) focusable(cell).tabIndex = index;
  }
}

always(() => $$(".board").filter((grid) => !grid.closest("[aria-hidden]")).forEach(setStop));

on("focusin", ".board td", (_, cell) => {
  const grid = cell.closest(".board");
  stops.set(grid.id, cell.dataset.cell);
  setStop(grid);
});

on("keydown", ".board td", (event, cell) => {
  const grid = cell.closest(".board");
  const { row, col } = position(cell);
  const { rows, cols } = extent(grid);
  const target = {
    ArrowUp: [row - 1, col],
    ArrowDown: [row + 1, col],
    ArrowLeft: [row, col - 1],
    ArrowRight: [row, col + 1],
    Home: [row, 0],
    End: [row, cols - 1],
    PageUp: [0, col],
    PageDown: [rows - 1, col],
  }[event.key];
  if (event.key === " " && event.target === cell) event.preventDefault();
  if (!target || event.altKey || event.metaKey) return;
  event.preventDefault();
  focusCell(cellAt(grid, ...target) ?? cell);
});
