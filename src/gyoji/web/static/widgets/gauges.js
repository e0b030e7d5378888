/** Gauges, and what each has just lost or gained. */

import { clamp } from "../lib/collections.js";
import { classes, h, styled } from "../lib/dom.js";

const SHOWN_MILLISECONDS = 2400; // as long as the animations in motion.css

/** @type {Map<string, {now: Wire.Gauge, before: Wire.Gauge, at: number}>} by fighter and label */
const seen = new Map();

/**
 * Finds how a gauge has just changed, if it has.
 * Its `timing` lets an animation go on from where it was when its element is drawn again.
 * @param {string} owner @param {Wire.Gauge} [gauge]
 */
export function changeOf(owner, gauge) {
  if (gauge?.most === undefined) return undefined;
  const key = `${owner} ${gauge.label}`;
  let last = seen.get(key) ?? { now: gauge, before: gauge, at: -Infinity };
  if (last.now.value !== gauge.value) last = { now: gauge, before: last.now, at: performance.now() };
  seen.set(key, last);
  const elapsed = performance.now() - last.at;
  if (elapsed > SHOWN_MILLISECONDS) return undefined;
  const amount = gauge.value - last.before.value;
  return {
    before: last.before,
    text: amount > 0 ? `+${amount}` : `−${-amount}`,
    kind: amount > 0 ? "gained" : "lost",
    timing: { "--since": `${-elapsed}ms` },
  };
}

/** @param {Wire.Gauge} gauge */
export const shareOf = ({ value, most }) => (most ? clamp(value / most, 0, 1) : 0);

/** Draws the amount of a change, which floats away. @param {string} owner @param {Wire.Gauge} [gauge] */
export function changeMark(owner, gauge) {
  const change = changeOf(owner, gauge);
  if (!change) return null;
  const marks = { class: `change ${change.kind}`, "data-amount": change.text, "aria-hidden": true };
  return styled(h("span", marks), change.timing);
}

/** Draws a bar, on which the part just lost lingers. @param {string} owner @param {Wire.Gauge} gauge */
export function gaugeBar(owner, gauge) {
  if (gauge.most === undefined) return null;
  const change = changeOf(owner, gauge);
  return styled(h("span", { class: classes("bar", change?.kind) }), {
    "--share": shareOf(gauge),
    "--was": change && shareOf(change.before),
    ...change?.timing,
  });
}

/** Draws named points, of which those just lost flash. @param {string} owner @param {Wire.Gauge} gauge */
export function gaugePips(owner, gauge) {
  if (!gauge.pips) return null;
  const change = changeOf(owner, gauge);
  const pips = gauge.pips.map(([name, full], place) => {
    const lost = !full && change?.before.pips?.[place]?.[1];
    return h(full ? "span" : "s", { class: classes("pip", full && "full", lost && "lost") }, name);
  });
  return styled(h("span", { class: "pips" }, pips), { ...change?.timing });
}
