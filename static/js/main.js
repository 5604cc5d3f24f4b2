// Everything here is an extra: each page works without it, and no rule is decided here.
import "./grid.js";
import "./forms.js";

// Only the page's own scripts are fetched.
const features = {
  "[data-game]": "./game.js",
  "[data-setup]": "./setup.js",
  "[data-placing]": "./placing.js",
  "[data-review]": "./review.js",
};
for (const [selector, module] of Object.entries(features)) {
  if (document.querySelector(selector)) import(module);
}

// A page restored by Back may show a fleet that the next player must not see.
addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
addEventListener("pageshow", (event) => event.persisted && location.reload());
