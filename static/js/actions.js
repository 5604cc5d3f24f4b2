// The page has one queue of actions. Actions run in the order in which they were pressed. Each
// action sees the page, and the version, that the previous action left.
import { $, $$, OFFLINE, Refusal, fetchPage, keepSaying, leave, on, pause, toast } from "./page.js";
import { editsSoFar, show } from "./update.js";

const RETRY_MS = 1500;

// Every action has a `run` function. An action with a `name` is reported to the player if it is
// lost, and its optional `verb` goes in that message.
export const waiting = []; // The first action is running.

export function enqueue(action) {
  waiting.push(action);
  showBusy();
  if (waiting.length === 1) work();
}

// Queues an action that the player asked for, and clears the message about lost actions.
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
      if (version() !== before) waiting.shift(); // The server did it, but the response was lost.
      report(waiting.splice(0), error); // The rest relied on the missing response.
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

// The server may or may not have done a lost action, so fetch the page instead of sending it again.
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
  fields.delete("key"); // Scripts never resend a form, so they need no idempotency key.
  if (fields.has("version")) fields.set("version", form.elements.version.value);
  return fetchPage(form.getAttribute("action"), { method: "POST", body: fields });
}

// Sends a form without a reload. A form that has left the page is not sent, such as Hint after the
// winning shot.
on("submit", "[data-in-place]", (event, form) => {
  event.preventDefault();
  const [fields, seen] = [fieldsOf(form, event.submitter), editsSoFar()];
  // Fields are sent as they were at the press, unless an Undo in the queue will reset them first.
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

// A form that leads to another page also waits in the queue. This listener is on the window, so it
// runs last and sees only the forms that no other listener handled.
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
