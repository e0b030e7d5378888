/** The options that ride on a choice. On a phone, many would push the choices out of sight. */

import { fieldSet } from "../fields/form.js";
import { same } from "../lib/collections.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const MOST_CHOICES_UNFOLDED = 3;
const narrow = matchMedia("(width < 900px), (height < 500px)");

/**
 * Builds the inputs of a prompt's later fields.
 * @param {Wire.Field[]} fields @param {import("../fields/field.js").Hooks} hooks
 * @param {() => void} opened @param {boolean} mayFold the prompt has other choices to show
 */
export function riderSet(fields, hooks, opened, mayFold) {
  const riders = fieldSet(fields, { ...hooks, changed: () => (sumUp(), hooks.changed?.()) });
  const untouched = riders.inputs.map((input) => input.value());
  const summary = h("summary", { onclick: opened });

  /** Says on the folded line what will be sent. */
  function sumUp() {
    const parts = riders.inputs.map((input, place) => {
      const { title } = fields[place];
      if (same(input.value(), untouched[place])) return h("span", {}, title);
      const chosen = input.offers?.().filter((offer) => offer.chosen) ?? [];
      return h("b", {}, "✓ ", chosen.map(({ choice }) => choice.label.text).join(" ") || title);
    });
    fill(summary, h("span", { class: "lead" }, t("turn.riders")), parts);
  }
  sumUp();

  const size = fields.reduce((sum, { choices }) => sum + (choices?.length || 2), 0);
  const list = fields.length > 0 && h("div", { class: "riders" }, riders.nodes);
  const folds = mayFold && riders.ready() && narrow.matches && size > MOST_CHOICES_UNFOLDED;
  return { ...riders, node: folds ? h("details", { class: "fold" }, summary, list) : list };
}
