/** The line-up before a fight: a row for each fighter's side, under the sides as they stand. */

import { fieldSet } from "../fields/form.js";
import { groupBy, same } from "../lib/collections.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @param {Wire.Prompt} prompt */
export const isLineup = ({ fields }) => fields[0].key === "lineup";

/**
 * Builds the inputs of the prompt's later fields, each of which is a fighter's side.
 * @param {Wire.Field[]} fields @param {import("../fields/field.js").Hooks} hooks
 */
export function lineupSet(fields, hooks) {
  const rows = fieldSet(fields, { ...hooks, changed: () => (sumUp(), hooks.changed?.()) });
  const sides = h("p", { class: "sides", role: "status" });

  function sumUp() {
    const placed = fields.map(({ title, choices = [] }, place) => {
      const side = rows.inputs[place].value();
      return { title, side: choices.find(({ value }) => same(value, side))?.value };
    });
    const camps = groupBy(
      placed.filter(({ side }) => side),
      ({ side }) => side,
    );
    const parts = [...camps].flatMap(([side, members], at) => {
      const who = members.map(({ title }) => title);
      const alone = same(who, [side]);
      return [
        at > 0 && h("small", {}, t("story.versus")),
        h("b", {}, alone ? who : t("story.side", { side: String(side), who })),
      ];
    });
    fill(sides, parts);
  }
  sumUp();
  return { ...rows, node: h("div", { class: "lineup" }, sides, h("div", {}, rows.nodes)) };
}
