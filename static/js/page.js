// Sends a form, and brings the page up to date with the HTML that comes back.

const TIMEOUT_MS = 10000;
const TOAST_MS = 5000;
export const OFFLINE = "The server cannot be reached.";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Listens on the document, so that it survives updates.
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(event, element);
  });
}

let toastTimer;
export function toast(message, { stay = false, unseen = false } = {}) {
  $("#toast").classList.toggle("unseen", unseen);
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  if (message && !stay) toastTimer = setTimeout(toast, TOAST_MS, "");
}

// The server answered with an error page, whose words are the message.
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function fetchPage(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if ($("[data-error]", page)) throw new Refusal($("[data-error] p", page).textContent, response.status);
  if (!$("#main", page)) throw new Error("Not one of our pages");
  return page;
}

export function send(form, extra = {}) {
  const fields = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(extra)) fields.set(name, value);
  const url = form.getAttribute("action");
  return form.method === "get" ? fetchPage(`${url}?${fields}`) : fetchPage(url, { method: "POST", body: fields });
}

export const pressed = (button) => (button?.name ? { [button.name]: button.value } : {});
export const explain = (error) => (error instanceof Refusal ? error.message : OFFLINE);

export function show(page) {
  const focused = document.activeElement;
  const cell = focused.closest("td");
  document.title = page.title;
  patch($("#main"), $("#main", page));
  document.dispatchEvent(new Event("updated"));
  if (focused.isConnected) return;
  const heir = cell?.isConnected ? ($("button", cell) ?? cell) : $("#main [tabindex='0']");
  heir?.focus({ preventScroll: true });
}

// Changes only what differs, so that focus, scrolling and a click under way all survive.
function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else {
    const value = fresh.value;
    patchAttributes(old, fresh);
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    freshes.forEach((child, index) => (olds[index] ? patch(olds[index], child) : old.append(child)));
    olds.slice(freshes.length).forEach((child) => child.remove());
    if (old.matches("input:not([data-keep]), select")) {
      if (old.value !== value) old.value = value;
      old.checked = fresh.checked;
    }
  }
}

function patchAttributes(old, fresh) {
  // These belong to the player or to a script. Losing a tabindex would lose the focus.
  const kept = ["open", "tabindex"];
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
