/** Movement between one drawing and the next. What is drawn is final at once; only its look lags. */

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const SLIDE = { duration: 380, easing: "ease-out" };
const TURN = { duration: 560, easing: "ease-in-out" };

/** @type {WeakSet<Element>} those that have been drawn again since the last frame */
const moving = new WeakSet();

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
  if (STILL.matches || moving.has(element)) return element;
  moving.add(element);
  const before = element.isConnected && placeOf(element);
  requestAnimationFrame(() => {
    moving.delete(element);
    const [x, y] = placeOf(element);
    if (before) slideFrom(element, [before[0] - x, before[1] - y]);
    if (!before || revealed) element.animate({ rotate: ["y 90deg", "y 0deg"] }, TURN);
  });
  return element;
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
