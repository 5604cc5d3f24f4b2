// Updates a waiting page when something has changed. It asks by a long poll, which the server holds
// until there is news. If the server answers at once, the page asks again after a second.
import { enqueue, liveUrl, refresh, waiting } from "./actions.js";
import { $, TIMEOUT_MS, fetchInTime, leave, pause, say, toast } from "./page.js";
import { mayHold, onLosingHold } from "./tabs.js";

const POLL_MS = 1000;
const HOLD_SECONDS = 20;

// Answers are ignored while a form leads to another page, because that form may delete this game.
let quietUntil = 0;
addEventListener("submit", (event) => event.defaultPrevented || (quietUntil = Date.now() + TIMEOUT_MS));

const shown = () => $("[data-poll]").dataset.etag;

let held = null;
onLosingHold(() => held?.abort());

async function idle() {
  while (waiting.length) await new Promise((resolve) => document.addEventListener("queued", resolve, { once: true }));
}

// Returns true if there was news. Throws if the site cannot be reached.
async function ask(holds) {
  const etag = shown();
  const headers = { "If-None-Match": `"${etag}"`, ...(holds && { Prefer: `wait=${HOLD_SECONDS}` }) };
  const [timeout, stop] = [TIMEOUT_MS + (holds ? HOLD_SECONDS * 1000 : 0), new AbortController()];
  held = holds ? stop : null;
  const response = await fetchInTime($("[data-poll]").dataset.poll, { headers, timeout, stop });
  if (response.status === 304 || Date.now() < quietUntil) return false;
  if ([404, 410].includes(response.status)) await leave(liveUrl());
  if (!response.ok) throw new Error(`Status ${response.status}`);
  await idle(); // The change may be this page's own action.
  if (etag === shown()) enqueue({ run: refresh });
  await idle();
  return etag !== shown();
}

async function watch() {
  let [failed, saidCutOff] = [false, false];
  for (;;) {
    // A held request also fails when a proxy gives up on it. Only a short one shows a real fault.
    const [holds, soonest] = [!failed && mayHold(), pause(POLL_MS)];
    const hasNews = await ask(holds).catch(() => null);
    failed = hasNews === null;
    if (failed && !holds) toast(`${say("offline")} ${say("retrying")}`, { stay: true });
    else if (saidCutOff) toast(say("online"));
    // A clock stands still while the server is down, so the page's countdown is now wrong.
    if (saidCutOff && !failed && $("[data-clock]")) enqueue({ run: refresh });
    saidCutOff = failed && !holds;
    if (!hasNews) await soonest;
  }
}

watch();
