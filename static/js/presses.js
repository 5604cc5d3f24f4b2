// Ignores the second half of a double press, on every page and on the page that the first opened.
// A second half lands soon after, where the first control was: on it, or on what took its place.
{
  const DOUBLE_MS = 500;
  const SLIP_PIXELS = 16; // A finger's second tap is never quite where the first was.
  const CONTROLS = "a, button, summary, input, select, textarea";

  // A browser that refuses storage still has the guard within a page.
  const attempt = (step) => {
    try {
      return step();
    } catch {
      return null;
    }
  };

  let last = attempt(() => JSON.parse(sessionStorage.getItem("press"))); // Its time and its box.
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
    // While the first control is still there, a press beside it is meant for its neighbour.
    // A link is never trusted to be: it may have scrolled the page.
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
    const time = Date.now() - (performance.now() - event.timeStamp); // When it fell, however busy the page.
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
    if (event.key !== "Enter" && event.key !== " ") remember(null); // They have moved on.
  }, true);
  addEventListener("input", (event) => event.inputType && remember(null), true);
}
