// Shows each date in the browser's time zone. The server knows only UTC.
import { $$ } from "./page.js";

for (const time of $$("time")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
}
