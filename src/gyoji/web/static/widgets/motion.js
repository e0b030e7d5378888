/** Movement between one drawing and the next. What is drawn is final at once; only its look lags. */

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const SLIDE = { duration: 380, easing: "ease-out" };
const TURN = { duration: 560, easing: "ease-in-out" };

/** @type {Set<HTMLElement>} */
const placed = new Set();
/** Those that have been drawn since the last frame, and whether each turns. @type {Map<HTMLElement, boolean>} */
const arrivals = new Map();

/** Slides an element to where it is, from this far away. @param {Element} element @param {number[]} offset */
export function slideFrom(element, [x, y]) {
  if (STILL.matches || !(x || y)) return;
  element.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { ...SLIDE, composite: "add" });
}

/** Finds where an element lies in its panel, however that is scrolled. @param {HTMLElement} element */
function placeOf(element) {
  let [x, y] = [0, 0];
  for (let at = element; at && !at.matches(".panel"); ) {
    [x, y] = [x + at.offsetLeft, y + at.offsetTop];
    at = /** @type {HTMLElement} */ (at.offsetParent);
  }
  return [x, y];
}

/**
 * Lets a kept element slide to the place that it is about to be put in. A new one turns face up.
 * @template {HTMLElement} E
 * @param {E} element @param {boolean} [revealed] it lay face down until now
 */
export function arriving(element, revealed = false) {
  if (STILL.matches) return element;
  if (!arrivals.size) {
    for (const each of placed) if (!each.isConnected) placed.delete(each);
    // All are measured at once, since each measurement after a change lays the page out again.
    const before = placesOf(placed);
    requestAnimationFrame(() => moveFrom(before));
  }
  arrivals.set(element, revealed || Boolean(arrivals.get(element)));
  placed.add(element);
  return element;
}

/** @param {Iterable<HTMLElement>} elements */
const placesOf = (elements) => new Map([...elements].map((each) => [each, placeOf(each)]));

/** @param {Map<HTMLElement, number[]>} places */
function moveFrom(places) {
  for (const [element, [x, y]] of placesOf(arrivals.keys())) {
    const before = places.get(element);
    if (before) slideFrom(element, [before[0] - x, before[1] - y]);
    if (!before || arrivals.get(element)) element.animate({ rotate: ["y 90deg", "y 0deg"] }, TURN);
  }
  arrivals.clear();
}

/**
 * Scrolls no further than it takes to show an element, unless the user has scrolled its panel away.
 * @param {Element | null} element
 */
export function bringIntoSight(element) {
  const panel = element?.closest(".panel")?.getBoundingClientRect();
  const top = element?.closest("main")?.getBoundingClientRect().top ?? 0;
  if (panel && panel.bottom > top) element?.scrollIntoView({ block: "nearest" });
}
