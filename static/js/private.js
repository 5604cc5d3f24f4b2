// On a shared device, a page with a fleet gives way to the hand-over screen once it is out of
// sight, or the game is opened in another tab.
import { liveUrl } from "./actions.js";
import { $, leave } from "./page.js";

function cover() {
  if (!$("[data-private]")) return;
  document.body.hidden = true;
  leave(liveUrl());
}

// The address is this page's pass. Without it, a reload or Back asks for a hand-over.
if ($("[data-private]")) history.replaceState(history.state, "", location.pathname);

const tabs = new BroadcastChannel(liveUrl());
tabs.postMessage("opened");
tabs.onmessage = cover;

// Only hidden at first: this also happens on the way to another page, which must not be stopped.
document.addEventListener("visibilitychange", () => {
  if (!$("[data-private]")) return;
  if (document.hidden) document.body.hidden = true;
  else cover();
});
