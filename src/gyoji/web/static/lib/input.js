/** Telling what the user meant from what the browser reports. */

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 12;

/**
 * Makes a double click, or a held Enter, count once: the screen may have moved on in between.
 * Touch browsers do not all count clicks, so this goes by time and place.
 */
export function ignoreRepeats() {
  let last = { time: -Infinity, x: 0, y: 0 };
  /** @param {Event} event */
  const swallow = (event) => {
    if (/** @type {Element} */ (event.target).closest("[data-repeats], label, input, textarea"))
      return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    if (!event.detail) return; // by keyboard
    const near = Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_CLICK_PIXELS;
    if (near && event.timeStamp - last.time < DOUBLE_CLICK_MS) swallow(event);
    else last = { time: event.timeStamp, x: event.x, y: event.y };
  };
  addEventListener("click", clicked, true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && swallow(event),
    true,
  );
}

/**
 * Tells whether a key belongs to an IME. Safari marks the last such key only with code 229.
 * @param {KeyboardEvent} event
 */
export const composing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Folds text for comparing: full-width and half-width, upper and lower case are alike.
 * @param {string} text
 */
export const folded = (text) => text.normalize("NFKC").toLowerCase().trim();
