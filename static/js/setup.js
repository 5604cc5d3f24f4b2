// Sends the setup form for a preview whenever it changes. The server validates the form.
import { act, fieldsOf, post, waiting } from "./actions.js";
import { draft, saveDraft } from "./drafts.js";
import { $, leave, on, toast } from "./page.js";
import { editsSoFar, show } from "./update.js";

const form = () => $("[data-setup]");
const PREVIEW = { name: "preview", value: "" };

// An update may move the control that a finger is on, so the update waits until the finger lifts.
let fingerLifted = null;
on("pointerdown", "button, summary, label, td", () => {
  fingerLifted = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => setTimeout(resolve), { once: true });
  });
});

async function update(fields, seen) {
  const page = await post(form(), fields);
  if (!$("[data-setup]", page)) await leave(location.href);
  await fingerLifted;
  show(page, seen);
  const news = $(".tip b");
  if (news?.getBoundingClientRect().top < 0) toast(news.textContent); // The board is out of sight.
  saveDraft();
}

// The fields are read only when the action runs, so they include the effect of earlier buttons.
export function preview({ name, value, textContent } = PREVIEW) {
  const [seen, plain] = [editsSoFar(), name === PREVIEW.name];
  if (plain && waiting.length > 1 && waiting.at(-1).plain) return; // The queued preview will send this edit.
  act({ plain, name: plain ? null : textContent.trim(), run: () => update(fieldsOf(form(), { name, value }), plain ? editsSoFar() : seen) });
}

// Runs `step` when the board is up to date. A plain preview does not move the ships, but any other
// action may.
export const onCurrentBoard = (step) => (waiting.every(({ plain }) => plain) ? step() : act({ run: step }));

on("change", "[data-setup]", () => preview());

on("submit", "[data-setup]", (event) => {
  // The draft outlasts Start, which may never reach the server. Only the server restores a draft,
  // and it leaves out a fleet that has become a secret.
  if (event.submitter?.name === "start") return saveDraft();
  event.preventDefault();
  preview(event.submitter ?? PREVIEW);
});

if (draft) {
  const tokens = [...fieldsOf(form(), PREVIEW)].filter(([name]) => ["csrf_token", "version", "preview"].includes(name));
  act({ run: () => update(new URLSearchParams([...Object.entries(draft), ...tokens]), 0) });
}
