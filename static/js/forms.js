// Small features of forms: showing the fields that a mode needs, closing a confirmation with
// Escape, and sharing or copying a link.
import { $, $$, always, on, say, toast } from "./page.js";

function showAsked() {
  for (const part of $$("[data-asked]")) {
    const mode = $("[data-asks]:checked", part.closest("form"));
    part.hidden = Boolean(mode) && !mode.dataset.asks.split(" ").includes(part.dataset.asked);
  }
}

always(showAsked);
on("change", "[data-asks]", showAsked);

on("keydown", ".confirm[open]", (event, question) => {
  if (event.key !== "Escape") return;
  question.open = false;
  $("summary", question).focus();
});

always(() => $$("[data-share]").forEach((button) => (button.hidden = !navigator.share)));

// Sharing also fails when the player closes the share dialog, so a failure shows no message.
on("click", "[data-share]", (_, button) => {
  const { href, textContent } = document.getElementById(button.dataset.share);
  navigator.share(href ? { title: $(".brand").textContent, url: href } : { text: textContent }).catch(() => {});
});

on("click", "[data-copy]", async (_, button) => {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.href ?? source.textContent);
  } catch {
    // Over plain HTTP, browsers hide the clipboard API but still copy a selection.
    getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) return toast(say("copy-yourself"));
  }
  toast(say(source.href ? "link-copied" : "result-copied"));
});
