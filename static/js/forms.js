// Forms that update the page in place, and buttons that copy a link.
import { explain, on, pressed, send, show, toast } from "./page.js";

let busy = false;

on("submit", "[data-in-place]", async (event, form) => {
  event.preventDefault();
  if (busy) return toast("Still working on your last click, so that one was not counted.");
  busy = true;
  try {
    show(await send(form, pressed(event.submitter)));
  } catch (error) {
    toast(explain(error));
  } finally {
    busy = false;
  }
});

on("click", "[data-copy]", async (_, button) => {
  const link = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    // Over plain HTTP, browsers hide the clipboard API but still copy a selection.
    getSelection().selectAllChildren(link);
    if (!document.execCommand("copy")) return toast("The link is selected: copy it from there.");
  }
  toast("Link copied.");
});
