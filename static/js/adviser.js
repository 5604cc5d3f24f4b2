// Choosing a cell does not call the server. It fills in the field, and the marker follows the
// field.
import { cellNamed } from "./grid.js";
import { $, $$, always, on } from "./page.js";
import { fill } from "./update.js";

function mark() {
  const chosen = cellNamed($("#target"), $("#cell")?.value ?? "");
  for (const cell of $$("#target td")) cell.classList.toggle("chosen", cell === chosen);
}

on("submit", "[data-choose]", (event) => {
  event.preventDefault();
  if (event.submitter) fill($("#cell"), event.submitter.value);
});

on("input", "#cell", mark);
always(mark);

// A refusal is below the buttons, so that it never moves them. A short window may hide it there.
always(() => $("[data-notice]:not(:empty)")?.scrollIntoView({ block: "nearest" }));
