// Shows a browser notification when it becomes the player's turn in a hidden tab, if they asked.
import { $, always, on, say, stored, toast } from "./page.js";

// Browsers allow notifications only over HTTPS. On a phone, they also need a service worker.
const isPossible = isSecureContext && "Notification" in window && !matchMedia("(pointer: coarse)").matches;
const isWanted = () => isPossible && Notification.permission === "granted" && stored(() => localStorage.getItem("notify")) === "on";

function showChoice() {
  $("#notify")?.toggleAttribute("hidden", !isPossible);
  $("#notify")?.setAttribute("aria-pressed", isWanted());
}

always(showChoice);

on("click", "#notify", async () => {
  const wants = !isWanted();
  if (wants && (await Notification.requestPermission()) !== "granted") return toast(say("blocked"));
  stored(() => localStorage.setItem("notify", wants ? "on" : "off"));
  showChoice();
});

let [status, notice] = [$("[data-game]").dataset.status, null];

document.addEventListener("updated", () => {
  const before = status;
  status = $("[data-game]").dataset.status;
  if (before !== "waiting" || status === "waiting" || !document.hidden || !isWanted()) return;
  const body = ($("#margin") ?? $(".log .theirs"))?.textContent.replace(/\s+/g, " ").trim();
  notice = new Notification($("h1").textContent, { body, tag: location.pathname, renotify: true, icon: $("[rel=apple-touch-icon]").href });
  notice.onclick = () => focus();
});

document.addEventListener("visibilitychange", () => document.hidden || notice?.close());
