// Announces the result of each shot by sound, by vibration, and in the title of a hidden tab.
import { $, $$, always, on, stored } from "./page.js";
import { play, wake } from "./sounds.js";

const GAP_SECONDS = 0.35; // The delay between a shot and its reply, as on the boards.
const BUZZES = { sunk: [60], "sunk-yours": [120, 60, 120] };

let soundOn = stored(() => localStorage.getItem("sound")) === "on";

const showChoice = () => $("#sound")?.setAttribute("aria-pressed", soundOn);
always(showChoice);

on("click", "#sound", () => {
  soundOn = !soundOn;
  stored(() => localStorage.setItem("sound", soundOn ? "on" : "off"));
  showChoice();
  if (!soundOn) return;
  wake();
  play("ready");
});

const wakeIfWanted = () => soundOn && wake();
for (const type of ["click", "keydown"]) addEventListener(type, wakeIfWanted, true);
// A player who is waiting for a friend may never press this page. Some browsers allow sound because
// of a press on the previous page.
if (navigator.userActivation?.hasBeenActive) wakeIfWanted();

function buzz(pattern) {
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  if (pattern && allowed && !matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(pattern);
}

// Each result gets a new element, so an element that is not in this set is a new result.
const told = new WeakSet($$("[data-cue]"));
let status = $("[data-game]").dataset.status;
let [plainTitle, headline] = [document.title, ""];

function showTitle() {
  if (!document.hidden) headline = "";
  document.title = headline ? `● ${headline} ${plainTitle}` : plainTitle;
}

document.addEventListener("updated", () => {
  const news = $$("[data-cue]").filter((element) => element.dataset.cue && !told.has(element));
  const before = status;
  status = $("[data-game]").dataset.status;
  const cues = news.map(({ dataset }) => dataset.cue);
  if (!cues.length && before === "waiting" && status === "your-turn") cues.push("ready");
  news.forEach((element) => told.add(element));
  if (soundOn) cues.forEach((cue, order) => play(cue, order * GAP_SECONDS));
  buzz(cues.map((cue) => BUZZES[cue]).filter(Boolean).at(-1));
  if (cues.length) headline = $(".log .theirs")?.textContent.replace(/\s+/g, " ").trim() ?? " ";
  plainTitle = document.title;
  showTitle();
});

document.addEventListener("hurry", () => soundOn && play("hurry"));
document.addEventListener("visibilitychange", showTitle);
