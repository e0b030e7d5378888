/** Choices as buttons, under their groups' headings. */

import { groupBy } from "../lib/collections.js";
import { button, classes, h } from "../lib/dom.js";
import { folded } from "../lib/input.js";
import { t } from "../lib/words.js";
import { oddsLine } from "../room/odds.js";
import { cardCorner } from "../widgets/cards.js";

export const MOST_WITHOUT_FILTER = 30;
const MOST_BARRED_IN_SIGHT = 3;

/** @typedef {(choice?: Wire.Choice) => void} Preview told of the choice under the pointer or in focus */

/** @param {Wire.Choice} choice @param {() => void} take @param {Preview} [preview] */
export function choiceButton(choice, take, preview) {
  const { text, hint, card } = choice.label;
  const small = choice.barred || hint;
  const words = [h("span", {}, text), small && h("small", {}, small), oddsLine(choice)];
  const [show, hide] = [() => preview?.(choice), () => preview?.()];
  return button(
    card ? [cardCorner(card), h("span", { class: "words" }, words)] : words,
    () => choice.barred || take(),
    {
      class: classes("choice", card && "with-card", choice.value === null && "pass"),
      "aria-disabled": choice.barred ? true : undefined,
      onpointerenter: show,
      onfocus: show,
      onpointerleave: hide,
      onblur: hide,
    },
  );
}

/**
 * @param {Wire.Choice[]} choices
 * @param {(choice: Wire.Choice) => HTMLElement} buttonOf gives the same button each time
 */
export function choiceList(choices, buttonOf) {
  const barred = choices.filter((choice) => choice.barred);
  // With nothing else to show, the reasons are what the player came for.
  const tucked = barred.length > MOST_BARRED_IN_SIGHT && barred.length < choices.length;
  const inSight = tucked ? choices.filter((choice) => !choice.barred) : choices;
  const list = inSight.length > MOST_WITHOUT_FILTER ? filtered : grouped;
  const title = t("field.barred", { count: barred.length });
  return h(
    "div",
    { class: "choice-list" },
    list(inSight, buttonOf),
    tucked && h("details", { class: "barred" }, h("summary", {}, title), grouped(barred, buttonOf)),
  );
}

/** @param {Wire.Choice[]} choices */
const groupsOf = (choices) => [...groupBy(choices, (choice) => choice.label.group ?? "")];

/** @param {Wire.Choice[]} choices @param {(choice: Wire.Choice) => HTMLElement} buttonOf */
function grouped(choices, buttonOf) {
  return groupsOf(choices).map(([title, members]) =>
    h(
      "div",
      { class: "group", role: title ? "group" : undefined, "aria-label": title || undefined },
      title && h("span", { class: "group-title" }, title),
      h("div", { class: "choices" }, members.map(buttonOf)),
    ),
  );
}

/**
 * Draws a long list, whose groups are folded until a search opens those that match.
 * @param {Wire.Choice[]} choices @param {(choice: Wire.Choice) => HTMLElement} buttonOf
 */
function filtered(choices, buttonOf) {
  const groups = groupsOf(choices).map(([title, members]) => {
    const buttons = h("div", { class: "choices" }, members.map(buttonOf));
    return { members, node: title ? h("details", {}, h("summary", {}, title), buttons) : buttons };
  });
  const filter = () => {
    const terms = folded(search.value).split(/\s+/);
    for (const { members, node } of groups) {
      const matching = members.filter((choice) => {
        const text = folded(`${choice.label.group ?? ""} ${choice.label.text}`);
        return !(buttonOf(choice).hidden = !terms.every((term) => text.includes(term)));
      });
      node.hidden = !matching.length;
      node.toggleAttribute("open", Boolean(search.value));
    }
  };
  const title = t("field.filter");
  const search = h("input", {
    type: "search",
    placeholder: title,
    "aria-label": title,
    oninput: filter,
  });
  return [
    search,
    h(
      "div",
      { class: "long-list" },
      groups.map(({ node }) => node),
    ),
  ];
}
