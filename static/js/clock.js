// Counts down the time that the server gave. Only the server decides when the time is up.
import { $, $$, always, leave, say, toast } from "./page.js";

const TICK_MS = 200;
const WARNING_SECONDS = 5;
const RESULT_MS = 5000;

const ends = new Map();
let givenAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
let wasUrgent = false;

function tick() {
  for (const [clock, end] of ends) {
    const seconds = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    const text = clock.matches(".long") ? `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}` : `${seconds}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("low", seconds <= WARNING_SECONDS);
  }
  const isUrgent = Boolean($(".low[data-yours]"));
  if (isUrgent && !wasUrgent) {
    toast(say("hurry"), { unseen: true });
    document.dispatchEvent(new Event("hurry"));
  }
  wasUrgent = isUrgent;
}

always(() => {
  ends.clear();
  for (const clock of $$("[data-clock]")) ends.set(clock, (givenAt ?? performance.now()) + 1000 * clock.dataset.clock);
  givenAt = null;
  tick();
});
setInterval(tick, TICK_MS);

// In a room, the result of a game is shown for a moment, and then the next game follows.
let onward = null;
always(() => {
  if ($("[data-onward]")) onward ??= setTimeout(() => leave($("#next-game").href), RESULT_MS);
});
