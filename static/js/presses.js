// Ignores the second half of a double press, even on a new page that the first half opened. A press
// is a second half if it comes soon after another press and in the same place, whichever control is
// there now.
{
  const DOUBLE_MS = 500;
  const SLIP_PIXELS = 16; // A second tap is never exactly where the first tap was.
  const CONTROLS = "a, button, summary, input, select, textarea";

  // If the browser blocks storage, double presses are still caught within one page.
  const attempt = (step) => {
    try {
      return step();
    } catch {
      return null;
    }
  };

  let last = attempt(() => JSON.parse(sessionStorage.getItem("press"))); // The last press's time and box.
  let lastControl = null;
  let judged = false; // One press on a label makes two clicks.

  const remember = (press) => {
    last = press;
    attempt(() => sessionStorage.setItem("press", JSON.stringify(press)));
  };

  const placeOnPage = (element) => {
    const { x, y } = element.getBoundingClientRect();
    return `${Math.round(x + scrollX)},${Math.round(y + scrollY)}`;
  };

  const isSecondHalf = (time, x, y) => {
    if (!last || Math.abs(time - last.time) > DOUBLE_MS) return false;
    // If the first control has not moved, a press beside it is meant for its neighbour. A link
    // always counts as moved, because it may have scrolled the page.
    const stayed = lastControl?.isConnected && !lastControl.href && placeOnPage(lastControl) === last.place;
    const { left, top, right, bottom } = stayed ? lastControl.getBoundingClientRect() : last.box;
    const slip = stayed ? 0 : SLIP_PIXELS;
    return x >= left - slip && x < right + slip && y >= top - slip && y < bottom + slip;
  };

  const judge = (event) => {
    const control = event.target.closest?.(".board td, label") ?? event.target.closest?.(CONTROLS);
    if (!control || (judged && event.target.matches("input"))) return;
    judged = true;
    const box = control.getBoundingClientRect();
    const byKey = event.detail === 0;
    const [x, y] = byKey ? [box.x + box.width / 2, box.y + box.height / 2] : [event.clientX, event.clientY];
    const time = Date.now() - (performance.now() - event.timeStamp); // The real time of the press, even on a busy page.
    const repeats = lastControl?.matches("[data-repeats]") && control.matches("[data-repeats]");
    if (isSecondHalf(time, x, y) && !repeats) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastControl = control;
      remember({ time, box: box.toJSON(), place: placeOnPage(control) });
    }
  };

  addEventListener("click", judge, true);
  addEventListener("pointerdown", () => (judged = false), true);
  addEventListener("keydown", (event) => {
    judged = false;
    if (event.key !== "Enter" && event.key !== " ") remember(null); // Any other key ends a double press.
  }, true);
  addEventListener("input", (event) => event.inputType && remember(null), true);
}
