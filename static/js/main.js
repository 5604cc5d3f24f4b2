// Scripts are optional: every page works without them, and they decide no rule of the game.
import "./actions.js";
import "./forms.js";
import "./grid.js";
import "./language.js";
import { $ } from "./page.js";
import "./theme.js";
import "./zone.js";

// A script is fetched only if the page has an element that needs it.
const features = {
  "./game.js": "[data-game]",
  "./cues.js": "[data-game]",
  "./poll.js": "[data-poll]",
  "./notify.js": "[data-game][data-poll]",
  "./clock.js": "[data-timed]",
  "./leaving.js": "[data-timed]",
  "./private.js": "[data-shared]",
  "./drafts.js": "[data-draft]",
  "./validator.js": "[data-validator]",
  "./setup.js": "[data-setup]",
  "./placing.js": "[data-placing]",
  "./review.js": "[data-review]",
  "./adviser.js": "[data-adviser]",
};
const loading = [];
for (const [module, selector] of Object.entries(features)) {
  if ($(selector)) loading.push(import(module));
}
// The browser tests wait for this attribute.
Promise.all(loading).then(() => document.documentElement.toggleAttribute("data-ready", true));

// Reloads a page that Back restores from the cache. The page may be out of date, or show a fleet
// that the next player must not see. The validator's page has neither problem.
if (!$("[data-validator]")) {
  addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
