// The page's one queue. Actions run in the order of their presses, each on the page that the last
// one left, and so with its version.
import { $, $$, OFFLINE, Refusal, fetchPage, keepSaying, leave, on, pause, toast } from "./page.js";
import { editsSoFar, show } from "./update.js";

const RETRY_MS = 1500;

// An action has `run`. To be reported if it is lost, it has a `name`, and perhaps a `verb`.
export const waiting = []; // The first is under way.

export function enqueue(action) {
  waiting.push(action);
  showBusy();
  if (waiting.length === 1) work();
}

// For what the player asked for, as against a refresh.
export function act(action) {
  keepSaying("");
  enqueue(action);
}

function showBusy() {
  document.body.toggleAttribute("data-busy", waiting.length > 0);
  document.dispatchEvent(new Event("queued"));
}

const version = () => $("[name=version]")?.value;

async function work() {
  while (waiting.length) {
    const before = version();
    try {
      await waiting[0].run();
      waiting.shift();
    } catch (error) {
      await recover(error);
      if (version() !== before) waiting.shift(); // It landed, and only its answer was lost.
      report(waiting.splice(0), error); // The rest were chosen for a page that never came.
    }
    showBusy();
  }
}

function report(lost, error) {
  const names = lost.flatMap(({ name }) => name || []);
  const why = error instanceof Refusal ? `${error.message} ` : "";
  if (names.length) keepSaying(`${why}Not ${lost.every(({ verb }) => verb) ? lost[0].verb : "done"}: ${names.join(", ")}.`);
}

export const liveUrl = () => $("[data-live]")?.dataset.live;
export const refresh = async () => show(await fetchPage(liveUrl()));

// A lost action may or may not have landed, so ask the server rather than send it again.
async function recover(cause) {
  const why = cause instanceof Refusal ? cause.message : OFFLINE;
  if (!liveUrl() || $("[data-setup]")) return toast(why);
  for (;;) {
    toast(`${why} Trying again…`, { stay: true });
    await pause(RETRY_MS);
    try {
      await refresh();
      return toast(`${cause instanceof Refusal ? "" : "Connected again. "}The board is up to date.`);
    } catch (error) {
      if (error.status === 404 || error.status === 410) await leave(liveUrl());
    }
  }
}

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

export function post(form, fields) {
  fields.delete("key"); // Nothing is sent twice from here, so the server need keep no receipt.
  if (fields.has("version")) fields.set("version", form.elements.version.value);
  return fetchPage(form.getAttribute("action"), { method: "POST", body: fields });
}

// A form that the page no longer has, such as Hint after the winning shot, is not sent.
on("submit", "[data-in-place]", (event, form) => {
  event.preventDefault();
  const [fields, seen] = [fieldsOf(form, event.submitter), editsSoFar()];
  // Fields are sent as they were at the press, unless an Undo ahead is about to put them back.
  const putBack = waiting.some((ahead) => ahead.undoes && ahead.seen === seen);
  act({
    name: event.submitter?.textContent.trim(),
    undoes: fields.has("undo"),
    seen,
    run: async () => {
      if (!form.isConnected) return;
      if (putBack) for (const box of $$("input[name]:not([type])", form)) fields.set(box.name, box.defaultValue);
      show(await post(form, fields), seen);
    },
  });
});

// A form that leads to another page waits its turn too. This listens last, for those not taken.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || !waiting.length) return;
  event.preventDefault();
  const [form, { name, value } = {}] = [event.target, event.submitter ?? undefined];
  act({
    name: event.submitter?.textContent.trim(),
    run: () => {
      if (!form.isConnected) return;
      const button = Object.assign(document.createElement("input"), { type: "hidden", name, value });
      form.append(button);
      form.submit();
      button.remove();
    },
  });
});
