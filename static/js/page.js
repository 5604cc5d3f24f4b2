// Functions that all scripts use to find elements, show messages and fetch pages.
import { placeToast } from "./toast.js";

export const TIMEOUT_MS = 10000;
const TOAST_MS = 5000;

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const { lang: language, dir } = document.documentElement;
const locale = language === "en" ? "en-GB" : language; // As on the server.

// Returns a sentence that the page holds in a `data-say` attribute, with its values filled in.
export function say(key, values = {}) {
  const template = $(`[data-say-${key}]`)?.getAttribute(`data-say-${key}`) ?? "";
  return template.replace(/\{(\w+)\}/g, (_, name) => inWords(values[name]));
}

function inWords(value) {
  if (Array.isArray(value)) return new Intl.ListFormat(locale).format(value.map(inWords));
  if (typeof value === "number") return value.toLocaleString(locale, { numberingSystem: "latn" });
  return dir === "rtl" ? `\u2068${value}\u2069` : value;
}

// Listens on the document, so that the handler still works after elements are replaced.
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(event, element);
  });
}

// Runs `step` now, and again after each update of the page.
export function always(step) {
  document.addEventListener("updated", step);
  step();
}

// Returns null if the browser's storage is blocked or full. Every script works without storage.
export function stored(step) {
  try {
    return step();
  } catch {
    return null;
  }
}

let [passing, kept, toastTimer] = ["", "", null];

function showToast(unseen = false) {
  $("#toast").classList.toggle("unseen", unseen && !kept);
  $("#toast").textContent = `${passing} ${kept}`.trim();
  placeToast();
}

export function toast(message = "", { stay = false, unseen = false } = {}) {
  passing = message;
  showToast(unseen);
  clearTimeout(toastTimer);
  if (message && !stay) toastTimer = setTimeout(toast, TOAST_MS);
}

// Shows a message about a lost action, until the next call. Passing messages do not replace it.
export function keepSaying(message) {
  if (message === kept) return;
  kept = message;
  showToast();
}

// The server responded with an error page. The message is the text of that page.
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function fetchInTime(url, { timeout = TIMEOUT_MS, stop = new AbortController(), ...options } = {}) {
  setTimeout(() => stop.abort(), timeout);
  return fetch(url, { ...options, signal: stop.signal });
}

// Fetches and parses a page. If the server redirects to another page, the browser goes there and
// the promise never resolves.
export async function fetchPage(url, options) {
  const headers = { Accept: "text/html", "X-In-Place": "1", "X-Page-Language": language };
  const response = await fetchInTime(url, { ...options, headers });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if ($("[data-error]", page)) throw new Refusal($("[data-error] p", page).textContent, response.status);
  if (!$("#main", page)) throw new Error("Not one of our pages");
  if (response.redirected && new URL(response.url).pathname !== location.pathname) await leave(response.url);
  return page;
}

export function leave(url) {
  location.replace(url);
  return new Promise(() => {});
}
