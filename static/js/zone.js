// Tells the server the browser's time zone, so that the daily fleet follows the player's own day.
import { $ } from "./page.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

const stored = () => document.cookie.match(/(?:^|; )battleship-zone=([^;]*)/)?.[1] ?? "UTC";
const before = stored();
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `battleship-zone=${timeZone}; path=${$(".brand").pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
// The page was made for another zone. If cookies are blocked, nothing has changed.
if (stored() !== before && $("time, [data-dated]")) location.reload();
