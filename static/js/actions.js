// The page has one queue of actions. Actions run in the order in which they were pressed. Each
// action sees the page, and the version, that the previous action left.
import { $, $$, Refusal, TIMEOUT_MS, fetchPage, keepSaying, leave, on, pause, say, toast } from "./page.js";
import { editsSoFar, show } from "./update.js";

const RETRY_MS = 1500;
const LATE_MS = 120000; // A form that was given up for lost may still be answered for this long.
const GONE = [404, 409, 410]; // After these statuses, the page's forms can never work again.

// Every action has a `run` function. An action with a `name` is reported to the player if it is
// lost. One that `fires` is named after its cells.
export const waiting = []; // The first action is running.

export function enqueue(action) {
  waiting.push(action);
  showBusy();
  if (waiting.length === 1) work();
}

// Queues an action that the player asked for, and clears the message about lost actions.
export function act(action) {
  loss = null;
  keepSaying("");
  enqueue(action);
}

function showBusy() {
  document.body.toggleAttribute("data-busy", waiting.length > 0);
  document.dispatchEvent(new Event("queued"));
}

const version = () => $("[name=version]")?.value;

let loss = null; // The lost actions, the version that the first one named, and the server's reason.

async function work() {
  while (waiting.length) {
    const before = version();
    try {
      await waiting[0].run();
      waiting.shift();
    } catch (error) {
      await recover(error);
      // The other actions relied on the missing response, so they are lost too.
      loss = { actions: waiting.splice(0), before, reason: error instanceof Refusal ? error.message : "" };
      reportLoss();
    }
    showBusy();
  }
}

// A new version shows that the first action did reach the server, even if it came late.
function reportLoss() {
  if (!loss) return;
  const lost = loss.actions.slice(version() === loss.before ? 0 : 1);
  const names = (fires) => lost.filter((action) => action.name && Boolean(action.fires) === fires).map(({ name }) => name);
  const others = [...new Set(names(false))].map((name) => say("failed", { action: name }));
  keepSaying([loss.reason, notFired(names(true)), ...others].filter(Boolean).join(" "));
}

function notFired(volleys) {
  const squares = volleys.join(" ").split(/[ ,]+(?=[A-Z])/);
  if (squares.length > 1) return say("shots-lost", { cells: squares });
  return squares[0] ? say("shot-lost", { cell: squares[0] }) : "";
}

document.addEventListener("updated", reportLoss);

export const liveUrl = () => $("[data-live]")?.dataset.live;
const canRefresh = () => liveUrl() && !$("[data-setup]");

// On a shared device, a page keeps its fleet only if it names the game's current version.
export async function refresh() {
  const page = await fetchPage($("[data-private]") ? `${liveUrl()}?version=${version()}` : liveUrl());
  document.dispatchEvent(new Event("refreshing"));
  show(page);
}

// The server may or may not have done a lost action, so fetch the page instead of sending it again.
async function recover(cause) {
  if (GONE.includes(cause.status)) await leave(liveUrl() ?? location.pathname + location.search);
  const refused = cause instanceof Refusal;
  const why = refused ? cause.message : say("offline");
  if (!canRefresh()) return toast(refused ? "" : why);
  for (;;) {
    toast(`${why} ${say("retrying")}`, { stay: true });
    await pause(RETRY_MS);
    try {
      await refresh();
      return toast(refused ? "" : say("online"));
    } catch (error) {
      if (GONE.includes(error.status)) await leave(liveUrl());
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
  const answer = fetchPage(form.getAttribute("action"), { method: "POST", body: fields, timeout: LATE_MS });
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error("No answer in time"));
      // The form may still arrive. The page must then show what it did.
      answer.then(async () => {
        while (waiting.length) await pause(RETRY_MS);
        if (canRefresh()) enqueue({ run: refresh });
      }, () => {});
    }, TIMEOUT_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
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
