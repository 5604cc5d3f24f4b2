// Ignores the second half of a double press, on every page and on the page that the first opened.
// A second half lands soon after, where the first control was: on it, or on what took its place.
{
  const DOUBLE_MS = 500;
  const SLIP_PIXELS = 16; // A finger's second tap is never quite where the first was.
  const CONTROLS = ".board td, a, button, summary, label, input, select, textarea";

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

  const stayedPut = () => {
    const box = lastControl?.isConnected && lastControl.getBoundingClientRect();
    return box && box.x === last.box.x && box.y === last.box.y;
  };

  const isSecondHalf = (time, x, y) => {
    if (!last || Math.abs(time - last.time) > DOUBLE_MS) return false;
    // While the first control is still there, a press beside it is meant for its neighbour.
    const slip = stayedPut() ? 0 : SLIP_PIXELS;
    const { left, top, right, bottom } = last.box;
    return x >= left - slip && x < right + slip && y >= top - slip && y < bottom + slip;
  };

  const judge = (event) => {
    const control = event.target.closest?.(".board td") ?? event.target.closest?.(CONTROLS);
    if (!control || (judged && control.matches("input"))) return;
    judged = true;
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    const byKey = event.detail === 0;
    const [x, y] = byKey ? [box.x + box.width / 2, box.y + box.height / 2] : [event.clientX, event.clientY];
    const time = Date.now() - (performance.now() - event.timeStamp); // When it fell, however busy the page.
    const repeats = control === lastControl && control.matches("[data-repeats]");
    if (isSecondHalf(time, x, y) && !repeats) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastControl = control;
      remember({ time, box: box.toJSON() });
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
