// The server knows only UTC. This shows each date as the browser's own day.
import { $$ } from "./page.js";

for (const time of $$("time")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
}
