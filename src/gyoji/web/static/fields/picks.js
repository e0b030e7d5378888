/** Fields answered by picking choices. */

import { groupBy, same } from "../lib/collections.js";
import { button, checkbox, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { MOST_WITHOUT_FILTER, choiceButton, choiceList } from "./choices.js";

/** @import { Hooks, Input } from "./field.js" */

const MOST_CELLS_AS_BUTTONS = 6;

/**
 * Finds the groups that are picked on the map alone, since a button for each cell would be a wall.
 * @param {Wire.Choice[]} choices @param {Hooks["isOpenGround"]} isOpenGround
 */
function mapGroups(choices, isOpenGround) {
  const placed = choices.filter((choice) => choice.label.cell);
  return [...groupBy(placed, (choice) => choice.label.group ?? "")].filter(
    ([, members]) =>
      members.filter(({ label }) => label.cell && isOpenGround?.(label.cell)).length >
      MOST_CELLS_AS_BUTTONS,
  );
}

/**
 * Finds the choices with these values. Equal ones are told apart by their place.
 * @param {Wire.Choice[]} choices @param {unknown[]} values
 */
function choicesFor(choices, values) {
  /** @type {Set<Wire.Choice>} */
  const found = new Set();
  for (const value of values) {
    const choice = choices.find((each) => !found.has(each) && same(each.value, value));
    if (choice) found.add(choice);
  }
  return found;
}

/** @param {Wire.Field} field @param {Hooks} hooks @returns {Input} */
export function pickInput(field, hooks) {
  const { choices = [], least = 0, most = 0 } = field;
  const several = field.kind === "some";
  const instant = Boolean(hooks.send) && (!several || (least === 1 && most === 1));
  const start = several ? /** @type {unknown[]} */ (field.default ?? []) : [field.default];
  // In a folded list nobody would see the default, so it must not be sent in their name.
  const folded = !several && !instant && choices.length > MOST_WITHOUT_FILTER;
  const chosen = choicesFor(choices, (instant || folded) && !hooks.answered ? [] : start);
  const onMap = mapGroups(choices, hooks.isOpenGround);
  const mapped = new Set(onMap.flatMap(([, members]) => members));
  let aimed = new Set(onMap[0]?.[1]);

  /** @param {Wire.Choice} choice */
  function take(choice) {
    if (instant) return hooks.send?.(several ? [choice.value] : choice.value);
    if (!(several && chosen.delete(choice))) {
      chosen.add(choice);
      const [oldest] = chosen;
      if (chosen.size > (several ? most : 1)) chosen.delete(oldest);
    }
    mark();
    hooks.changed?.();
  }

  const listed = choices.filter((choice) => !mapped.has(choice));
  const buttons = new Map(
    listed.map((choice) => [choice, choiceButton(choice, () => take(choice), hooks.preview)]),
  );
  const modes = onMap.map(([title, members]) => {
    const aim = () => {
      aimed = new Set(members);
      mark();
      hooks.changed?.();
      hooks.toMap?.();
    };
    const label = [h("span", {}, title || field.title), h("small", {}, t("field.on_map"))];
    return { first: members[0], node: button(label, aim, { class: "mode" }) };
  });
  const tally = h("span", { class: "tally" });

  /** Gives a pick's place among several, since the answer keeps their order. @param {Wire.Choice} choice */
  const orderOf = (choice) => (most > 1 && several && [...chosen].indexOf(choice) + 1) || undefined;

  function mark() {
    for (const [choice, node] of buttons)
      if (orderOf(choice)) node.dataset.order = String(orderOf(choice));
      else delete node.dataset.order;
    if (!instant || hooks.answered)
      for (const [choice, node] of buttons) node.ariaPressed = String(chosen.has(choice));
    for (const { first, node } of modes) node.ariaPressed = String(aimed.has(first));
    if (folded)
      tally.textContent = [...chosen]
        .map(({ label }) => `${label.group ?? ""} ${label.text}`)
        .join();
    const bounds = least === most || !least ? most : `${least}–${most}`;
    if (several && !instant && most) tally.textContent = `${chosen.size} / ${bounds}`;
  }
  mark();

  const values = () => [...chosen].map((choice) => choice.value);
  return {
    note: tally,
    node: h(
      "div",
      { class: "picks" },
      modes.length > 0 &&
        h(
          "div",
          { class: "choices" },
          modes.map(({ node }) => node),
        ),
      choiceList(listed, (choice) => /** @type {HTMLElement} */ (buttons.get(choice))),
    ),
    instant,
    value: () => (several ? values() : values()[0]),
    ready: () => chosen.size >= (folded ? 1 : least),
    offers: () =>
      choices
        .filter((choice) => aimed.has(choice) || !mapped.has(choice))
        .map((choice) => ({
          choice,
          chosen: chosen.has(choice),
          order: orderOf(choice),
          take: () => take(choice),
        })),
  };
}

/** Tells whether a field is a plain yes or no. @param {Wire.Field} field */
export const isSwitch = ({ kind, choices = [] }) =>
  kind === "one" &&
  choices.length === 2 &&
  choices.every(({ value, barred, label }) => typeof value === "boolean" && !barred && !label.hint);

/** @param {Wire.Field} field @param {Hooks} hooks @returns {Input} */
export function switchInput(field, hooks) {
  let on = Boolean(field.default);
  const node = checkbox(field.title, on, (checked) => {
    on = checked;
    hooks.changed?.();
  });
  return { node, titled: true, value: () => on };
}
