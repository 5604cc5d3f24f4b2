// Polls the server, and updates the page when the other player has acted.
import { enqueue, liveUrl, refresh, waiting } from "./actions.js";
import { $, OFFLINE, fetchInTime, leave, toast } from "./page.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 10000;

let wake = () => {};
document.addEventListener("visibilitychange", () => wake());

// Polls are ignored while a form leads to another page, because that form may delete this game.
let quietUntil = 0;
addEventListener("submit", () => (quietUntil = waiting.length ? 0 : Date.now() + HIDDEN_POLL_MS));

async function watch() {
  let offline = false;
  for (;;) {
    await new Promise((resolve) => setTimeout((wake = resolve), document.hidden ? HIDDEN_POLL_MS : POLL_MS));
    if (waiting.length) continue;
    try {
      const { poll, etag } = $("[data-poll]").dataset;
      const { status, ok } = await fetchInTime(poll, { headers: { "If-None-Match": `"${etag}"` } });
      if (Date.now() < quietUntil) continue;
      if (status === 404 || status === 410) await leave(liveUrl());
      if (ok && etag && !waiting.length && etag === $("[data-poll]").dataset.etag) enqueue({ run: refresh });
      if (offline) toast("You are connected again.");
      offline = false;
    } catch {
      offline = true;
      toast(`${OFFLINE} Trying again…`, { stay: true });
    }
  }
}

watch();
