// Fires without a reload, one shot at a time, and watches for a friend's move.
import { $, OFFLINE, Refusal, explain, fetchPage, on, pause, send, show, toast } from "./page.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 10000;
const RETRY_MS = 1500;

const game = () => $("[data-game]").dataset;
const queue = []; // Shots not yet answered; the first is on its way.
const cellNamed = (name) => $(`#target [data-cell="${CSS.escape(name)}"]`);
const markPending = () => queue.forEach((name) => cellNamed(name)?.setAttribute("data-pending", ""));

function update(page) {
  if (!$("[data-game]", page)) return location.assign(game().game);
  show(page);
  markPending();
}

async function fire(name) {
  if (queue.includes(name)) return;
  queue.push(name);
  markPending();
  if (queue.length > 1) return;
  try {
    while (queue.length && game().status === "your-turn") {
      const page = await send($("[data-fire]"), { cell: queue[0] });
      const refused = $("[data-notice]", page)?.textContent;
      queue.shift();
      update(page);
      if (refused && queue.length) toast(refused); // The next answer will replace the notice.
    }
    if (queue.length) toast(`Not fired, as it is no longer your turn: ${queue.join(", ")}.`);
  } catch (error) {
    await recover(error);
  }
  for (const dropped of queue.splice(0)) cellNamed(dropped)?.removeAttribute("data-pending");
}

// The lost shot may or may not have landed, so ask the server rather than send it again.
async function recover(cause) {
  for (;;) {
    toast(`${explain(cause)} Trying again…`, { stay: true });
    await pause(RETRY_MS);
    try {
      update(await fetchPage(game().game));
      const unfired = queue.filter((name) => cellNamed(name)?.dataset.state === "unknown");
      const lost = unfired.length ? ` Not fired: ${unfired.join(", ")}.` : "";
      return toast(`${cause instanceof Refusal ? cause.message : "Connected again."} The board is up to date.${lost}`);
    } catch (error) {
      if (error.status === 404 || error.status === 410) return location.assign(game().game);
    }
  }
}

on("submit", "[data-fire]", (event) => {
  event.preventDefault();
  if (event.submitter) fire(event.submitter.value);
});

on("submit", "[data-typed]", (event, form) => {
  event.preventDefault();
  fire(form.elements.cell.value.replaceAll(" ", "").toUpperCase());
  form.reset();
  if (cameFromGrid) $("#target [tabindex='0']").focus({ preventScroll: true });
  cameFromGrid = false;
});

// A letter typed on the grid starts a typed shot.
let cameFromGrid = false;
on("keydown", "#target", (event) => {
  if (!/^[a-z]$/i.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  cameFromGrid = true;
  $("#typed")?.focus();
});

let wake = () => {};
document.addEventListener("visibilitychange", () => wake());

async function poll() {
  let offline = false;
  while (game().poll) {
    await new Promise((resolve) => setTimeout((wake = resolve), document.hidden ? HIDDEN_POLL_MS : POLL_MS));
    if (queue.length || !game().poll) continue;
    try {
      const { version } = game();
      const headers = { "If-None-Match": `"${version}"` };
      const { status } = await fetch(game().poll, { headers, signal: AbortSignal.timeout(HIDDEN_POLL_MS) });
      if (status === 404) return location.assign(game().game);
      const page = status !== 304 && (await fetchPage(game().game));
      // A slow answer must not undo a shot that was fired meanwhile.
      if (page && game().version === version) update(page);
      if (offline) toast("Connected again.");
      offline = false;
    } catch {
      offline = true;
      toast(`${OFFLINE} Trying again…`, { stay: true });
    }
  }
}

poll();
