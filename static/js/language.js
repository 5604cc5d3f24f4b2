// Changes the language by reloading this page, so that a draft in its form is kept.
import { act, fieldsOf } from "./actions.js";
import { fetchInTime, on } from "./page.js";

on("submit", "[data-languages]", (event, form) => {
  event.preventDefault();
  const request = { method: "POST", body: fieldsOf(form), redirect: "manual" };
  act({
    name: event.submitter?.textContent.trim(),
    run: async () => {
      const response = await fetchInTime(form.getAttribute("action"), request);
      if (response.type === "opaqueredirect") location.reload();
      else form.submit(); // That shows why it was refused.
      await new Promise(() => {}); // A later action would make the new page out of date.
    },
  });
});
