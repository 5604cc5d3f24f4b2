// Tells the server at once that a waiting player has left the page.
import { $ } from "./page.js";

addEventListener("pagehide", () => {
  const form = $("[data-farewell]");
  if (form) navigator.sendBeacon(form.action, new URLSearchParams(new FormData(form)));
});
