// Everything here is an extra: each page works without it, and no rule is decided here.
import "./actions.js";
import "./forms.js";
import "./grid.js";
import { $ } from "./page.js";

// Only the page's own scripts are fetched.
const features = {
  "[data-game]": "./game.js",
  "[data-poll]": "./poll.js",
  "[data-shared]": "./private.js",
  "[data-draft]": "./drafts.js",
  "[data-setup]": "./setup.js",
  "[data-placing]": "./placing.js",
  "[data-review]": "./review.js",
  "[data-adviser]": "./adviser.js",
};
for (const [selector, module] of Object.entries(features)) {
  if ($(selector)) import(module);
}

// A page restored by Back may be out of date, or show a fleet that the next player must not see.
// A verdict is neither, and reloading one would send its files again.
if (!$("[data-verdict]")) {
  addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
