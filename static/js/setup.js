// Sends the setup form for a preview whenever it changes. The server judges it.
import { $, explain, on, pressed, send, show, toast } from "./page.js";

const form = () => $("[data-setup]");
const snapshot = () => new URLSearchParams(new FormData(form())).toString();
let work = Promise.resolve();
let waiting = 0;

// Runs after everything asked for before it, so that each step sees the last one's result.
export function inTurn(step) {
  waiting += 1;
  form().setAttribute("aria-busy", "true");
  work = work
    .then(step)
    .catch((error) => toast(explain(error)))
    .finally(() => form().setAttribute("aria-busy", --waiting > 0));
}

export async function preview(button = { preview: "" }) {
  const sent = snapshot();
  const page = await send(form(), button);
  // Never overwrite what was typed meanwhile: ask again with it.
  if (snapshot() !== sent) return preview(button);
  if ($("[data-setup]", page)) show(page);
  else location.reload();
}

// Wait out a click: the preview may move the very button that it is landing on.
let pointerUp = Promise.resolve();
document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("button, summary, label")) return;
  pointerUp = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve), { once: true });
  });
});

on("change", "[data-setup]", () => inTurn(() => pointerUp.then(() => preview())));

let starting = false;
on("submit", "[data-setup]", (event) => {
  const button = event.submitter;
  if (button?.name === "start" && (starting || !waiting)) return;
  event.preventDefault();
  const extra = pressed(button);
  if (button?.name !== "start") return inTurn(() => preview(extra));
  inTurn(() => {
    starting = true;
    setTimeout(() => form().requestSubmit(button));
  });
});
