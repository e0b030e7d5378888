/** Fields answered with numbers or words. */

import { clamp } from "../lib/collections.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { folded } from "../lib/input.js";
import { t } from "../lib/words.js";

/** @import { Hooks, Input } from "./field.js" */

const MOST_ON_ONE_LINE = 500;

/**
 * @param {string} title @param {number} start @param {number} least @param {number} most
 * @param {() => void} changed
 */
function stepper(title, start, least, most, changed) {
  // Not type="number", which drops full-width digits.
  const inputmode = least < 0 ? undefined : "numeric";
  const box = h("input", { value: start, inputmode, "aria-label": title, oninput: changed });
  const value = () => Number(folded(box.value).replace(/^[−ー]/, "-") || NaN);
  /** @param {number} number */
  const set = (number) => (box.value = String(clamp(number || 0, least, most)));
  /** @param {"minus" | "plus"} name @param {number} by */
  const step = (name, by) =>
    iconButton(name, t(`field.${name}`, { title }), () => {
      set((value() || 0) + by);
      changed();
    });
  const node = h(
    "div",
    { class: "stepper", "data-repeats": true },
    step("minus", -1),
    box,
    step("plus", 1),
  );
  const ready = () => Number.isInteger(value()) && value() >= least && value() <= most;
  return { node, value, set, ready };
}

/** @param {Wire.Field} field @param {Hooks} hooks @returns {Input} */
export function numberInput({ title, least = 0, most = 0, default: start }, hooks) {
  const note = h("span", { class: "tally" }, t("field.range", { least, most }));
  return { note, ...stepper(title, Number(start ?? least), least, most, () => hooks.changed?.()) };
}

/**
 * Builds the input that splits a total. Each part gets at least `least`, and together they get
 * `most`.
 * @param {Wire.Field} field @param {Hooks} hooks @returns {Input}
 */
export function splitInput({ choices = [], least = 0, most = 0, default: start }, hooks) {
  const largest = most - least * (choices.length - 1);
  const parts = choices.map(({ label }, place) =>
    stepper(label.text, /** @type {number[]} */ (start)[place], least, largest, () => {
      if (parts.length === 2) parts[1 - place].set(most - parts[place].value());
      count();
      hooks.changed?.();
    }),
  );
  const value = () => parts.map((part) => part.value());
  const left = () => value().reduce((rest, share) => rest - (share || 0), most);
  const note = h("span", { class: "tally" });
  const count = () => (note.textContent = t("field.left", { left: left(), total: most }));
  count();
  const rows = parts.map(({ node }, place) =>
    h("div", { class: "labelled" }, h("span", {}, choices[place].label.text), node),
  );
  const ready = () => !left() && parts.every((part) => part.ready());
  return { node: h("div", { class: "row" }, rows), note, value, ready };
}

/** @param {Wire.Field} field @param {Hooks} hooks @returns {Input} */
export function wordsInput({ title, most = 0, default: start }, hooks) {
  const attributes = { maxlength: most, "aria-label": title, oninput: () => hooks.changed?.() };
  const node =
    most > MOST_ON_ONE_LINE ? h("textarea", { ...attributes, rows: 6 }) : h("input", attributes);
  node.value = String(start ?? "");
  return { node, value: () => node.value };
}
