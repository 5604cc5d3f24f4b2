// Changes the theme without a reload. The server remembers the choice for the next pages.
import { fieldsOf } from "./actions.js";
import { $, on } from "./page.js";

const DEVICE_IS_DARK = "(prefers-color-scheme: dark)";
const DARK_MEDIA = { device: DEVICE_IS_DARK, dark: "all", light: "not all" };

let saved = Promise.resolve(); // Choices are sent in order, so that the last one wins.

on("submit", "[data-themes]", (event, form) => {
  event.preventDefault();
  // The first press must make a visible change.
  const order = matchMedia(DEVICE_IS_DARK).matches ? ["device", "light", "dark"] : ["device", "dark", "light"];
  const { dataset } = document.documentElement;
  dataset.theme = order[(order.indexOf(dataset.theme) + 1) % order.length];
  $("#dark").media = DARK_MEDIA[dataset.theme];
  const body = fieldsOf(form, { name: "theme", value: dataset.theme });
  const request = { method: "POST", body, redirect: "manual", keepalive: true };
  saved = saved.then(() => fetch(form.getAttribute("action"), request)).catch(() => {});
});
