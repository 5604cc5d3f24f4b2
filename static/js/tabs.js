// Chooses the tabs that may hold a request open. Over HTTP/1.1, all tabs share six connections to a
// site, so only the three that were used last may. The list is shared through `localStorage`.
import { stored } from "./page.js";

const MOST_HOLDERS = 3;
const thisTab = `${Math.random()}`;

const holders = () => stored(() => JSON.parse(localStorage.getItem("holders"))) ?? [];
const others = () => holders().filter((tab) => tab !== thisTab);
const keep = (tabs) => stored(() => localStorage.setItem("holders", JSON.stringify(tabs.slice(0, MOST_HOLDERS))));
const claim = () => keep([thisTab, ...others()]);

claim();
addEventListener("focus", claim);
addEventListener("pagehide", () => keep(others()));

export function mayHold() {
  if (!holders().includes(thisTab)) keep([...holders(), thisTab]); // This takes only a free place.
  return holders().includes(thisTab);
}

export const onLosingHold = (step) => addEventListener("storage", ({ key }) => key === "holders" && !holders().includes(thisTab) && step());
