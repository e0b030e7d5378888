/** Any field of a prompt or a control, as an input. */

import { h } from "../lib/dom.js";
import { isSwitch, pickInput, switchInput } from "./picks.js";
import { numberInput, splitInput, wordsInput } from "./typed.js";

/**
 * @typedef {object} Hooks
 * @property {(value: unknown) => void} [send] if given, a click on a choice is the whole answer
 * @property {boolean} [answered] the field's default is an answer already given
 * @property {() => void} [changed]
 * @property {() => void} [toMap] the user has turned to choices that are made on the map
 * @property {import("./choices.js").Preview} [preview]
 * @property {(cell: Wire.Cell) => boolean} [isOpenGround] a cell of a map, with nobody on it
 */

/**
 * @typedef {object} Input
 * @property {HTMLElement} node
 * @property {() => unknown} value undefined leaves the field at its default
 * @property {HTMLElement} [note] goes beside the title
 * @property {boolean} [titled] the node shows the title itself
 * @property {boolean} [instant] needs no button to send it
 * @property {() => boolean} [ready]
 * @property {() => Offer[]} [offers]
 */

const MOST_NUMBERS_AS_BUTTONS = 11;

/** @param {Wire.Field} field @param {Hooks} hooks @returns {Input} */
export function fieldInput(field, hooks) {
  const { kind, least = 0, most = 0 } = field;
  if (kind === "words") return wordsInput(field, hooks);
  if (kind === "split") return splitInput(field, hooks);
  if (kind !== "number")
    return (isSwitch(field) && !hooks.send ? switchInput : pickInput)(field, hooks);
  const length = most - least + 1;
  if (length > MOST_NUMBERS_AS_BUTTONS) return numberInput(field, hooks);
  const choices = Array.from({ length }, (_, step) => ({
    value: least + step,
    label: { text: String(least + step) },
  }));
  return pickInput({ ...field, kind: "one", choices }, hooks);
}

/** Tells whether the field leaves anything to decide. @param {Wire.Field} field */
export function hasChoice({ kind, choices = [], least = 0, most = 0 }) {
  if (kind === "one") return choices.filter((choice) => !choice.barred).length > 1;
  if (kind === "some") return most > 0 && least < choices.length;
  if (kind === "split") return choices.length > 1 && most > least * choices.length;
  return most > least;
}

/** @param {Wire.Field} field @param {Input} input */
export const withTitle = ({ title }, { node, note, titled }) =>
  h(
    "div",
    { class: "field", role: "group", "aria-label": title },
    !titled && h("div", { class: "field-title" }, title, note),
    node,
  );
