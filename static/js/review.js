// Steps through a review without a reload, by its links or by the arrow keys.
import { act } from "./actions.js";
import { $, fetchPage, on } from "./page.js";
import { show } from "./update.js";

// The link is looked up only when the action runs, so that each quick press moves one more step.
function step(findLink) {
  act({
    run: async () => {
      const url = findLink()?.href;
      if (!url) return;
      show(await fetchPage(url));
      history.replaceState(null, "", url.split("#")[0]);
    },
  });
}

on("click", "a[data-step]", (event, link) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(() => link);
  // The stepper's own buttons must stay under the finger. Any other link brings the shot into view.
  if (link.closest(".steppers")) return;
  for (const part of [".caption", "#shots"]) $(part).scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  // Inside the grid, the arrow keys move between cells.
  if (event.defaultPrevented || event.altKey || event.metaKey || !event.key.startsWith("Arrow")) return;
  step(() => $(`a[data-step="${event.key}"]`));
});
