/** Dice that show their faces: small ones in the log, and the latest throws over the table. */

import { classes, fill, h } from "../lib/dom.js";

const MOST_THROWS = 3;
/** A few words after the last arrow, without their aside. */
const OUTCOME = /[＞>]\s*([^＞>(（]{1,14})(?:[(（][^＞>]*)?$/;

/** Draws a line's dice. Its text has the same numbers, so a reader is spared them. @param {Wire.Line} line */
export const diceOf = ({ dice = [] }) =>
  dice.length > 0 &&
  h(
    "span",
    { class: "dice", "aria-hidden": true },
    dice.map(([sides, face]) =>
      h("span", { class: classes("die", sides === 6 && "spotted"), "data-face": face }),
    ),
  );

/** @param {Wire.Line} line */
function drawThrow(line) {
  const outcome = (line.result ?? line.text).match(OUTCOME)?.[1];
  const marks = classes("throw", line.tone && `is-${line.tone}`);
  const thrown = h("div", { class: marks, "data-outcome": outcome }, diceOf(line));
  thrown.onanimationend = ({ target }) => target === thrown && thrown.remove();
  return thrown;
}

/** Shows each throw for a moment. Clicks go through it. */
export class DiceTray {
  node = h("div", { class: "dice-tray", "aria-hidden": true });

  /** @param {Wire.Line[]} lines that have just come */
  show(lines) {
    const throws = lines.filter(({ dice }) => dice).slice(-MOST_THROWS);
    fill(this.node, [...this.node.children, ...throws.map(drawThrow)].slice(-MOST_THROWS));
  }
}
