// Puts the toast where it hides the least. No fixed place is free on every page and screen.

const STEP_PIXELS = 4;
// The cost of hiding one pixel of each kind of element.
const COSTS = { ".masthead, h1, .sea": 1000, ".button, input, select, .message, .log": 10, "p:not(.toast), a, label": 1 };

const shared = (from, to, otherFrom, otherTo) => Math.max(0, Math.min(to, otherTo) - Math.max(from, otherFrom));

export function placeToast() {
  const toast = document.querySelector("#toast");
  if (!toast.matches(":not(:empty, .unseen)")) return;
  const parts = Object.entries(COSTS).flatMap(([selector, cost]) => [...document.querySelectorAll(selector)].map((part) => [part.getBoundingClientRect(), cost]));
  let best = { cost: Infinity, shape: "wide", top: 0 };
  for (const shape of ["wide", "narrow", "tall"]) {
    toast.dataset.shape = shape;
    const { left, right, height } = toast.getBoundingClientRect();
    for (let top = innerHeight - height - 2 * STEP_PIXELS; top >= 0; top -= STEP_PIXELS) {
      const cost = parts.reduce((sum, [box, each]) => sum + each * shared(left, right, box.left, box.right) * shared(top - STEP_PIXELS, top + height + STEP_PIXELS, box.top, box.bottom), 0);
      if (cost < best.cost) best = { cost, shape, top };
    }
  }
  toast.dataset.shape = best.shape;
  toast.style.top = `${best.top}px`;
}

for (const type of ["resize", "scroll"]) addEventListener(type, placeToast);
document.addEventListener("updated", placeToast);
