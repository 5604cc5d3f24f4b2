// On a shared device, the hand-over screen replaces a page with a fleet when the page is hidden, or
// when the game is opened in another tab.
import { liveUrl } from "./actions.js";
import { $, leave } from "./page.js";

function cover() {
  if (!$("[data-private]")) return;
  document.body.hidden = true;
  leave(liveUrl());
}

// The query string lets this page show a fleet. Remove it, so that a reload or Back asks for a
// hand-over.
if ($("[data-private]")) history.replaceState(history.state, "", location.pathname);

const tabs = new BroadcastChannel(liveUrl());
tabs.postMessage("opened");
tabs.onmessage = cover;

// The page is only hidden until the player returns. This event also fires when the browser leaves
// for another page, and loading the hand-over screen then would cancel that.
document.addEventListener("visibilitychange", () => {
  if (!$("[data-private]")) return;
  if (document.hidden) document.body.hidden = true;
  else cover();
});
