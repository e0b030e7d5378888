/** Playing cards. The suit is always written out, so the colour is never the only sign. */

import { groupBy, numbering } from "../lib/collections.js";
import { button, h, styled } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { arriving } from "./motion.js";
import { panel } from "./parts.js";

/** @param {Wire.PlayingCard} card */
export function cardFace({ title, number, suit, colour, note }) {
  const face = h(
    "span",
    { class: "card", title: note },
    h("span", { class: "card-head" }, h("b", {}, number), h("span", {}, suit)),
    h("span", { class: "card-title" }, title),
    note && h("small", {}, note),
  );
  return styled(face, { "--suit": colour });
}

/**
 * Draws a card's number and suit alone, to go beside words that name it.
 * @param {Wire.PlayingCard} card
 */
export const cardCorner = ({ number, suit, colour }) =>
  styled(h("span", { class: "card corner" }, h("b", {}, number), suit), { "--suit": colour });

/** @param {Wire.PlayingCard} [card] */
const identity = (card) => card && `${card.title} ${card.suit} ${card.number}`;

/**
 * Finds the hand that the offered cards come from, since a GM holds several and cards repeat.
 * None if it could be either of two: the prompt's own buttons still play them.
 * @param {Wire.Hand[]} hands @param {Offer[]} offers
 */
export function offeredHand(hands, offers) {
  const offered = offers.map(({ choice }) => identity(choice.label.card));
  const counts = hands.map(
    ({ cards }) => offered.filter((one) => cards.some((card) => identity(card) === one)).length,
  );
  const fullest = hands.filter((_, place) => counts[place] === Math.max(...counts));
  return fullest.length === 1 ? fullest[0] : undefined;
}

/**
 * Draws a hand. A card that the open prompt offers is played by clicking it.
 * @param {Wire.Hand} hand @param {Offer[]} offers @param {import("../lib/dom.js").Keep} kept
 */
export function drawHand({ title, cards }, offers, kept) {
  const open = offers.filter(({ choice }) => !choice.barred);
  const playable = groupBy(open, ({ choice }) => identity(choice.label.card));
  const held = groupBy(cards, identity);
  // With more ways to play a card than copies of it, a click would not say which is meant.
  for (const [card, ways] of playable)
    if (ways.length > (held.get(card)?.length ?? 0)) playable.delete(card);
  const numbered = numbering();
  const faces = cards.map((card) => {
    const offer = playable.get(identity(card))?.shift();
    const face = arriving(kept(numbered(`${identity(card)}`), [card.note, card.colour], () => cardFace(card)));
    if (!offer) return face;
    const marks = { "aria-pressed": offer.chosen, "data-order": offer.order };
    return button(face, offer.take, { class: "playable", ...marks });
  });
  const none = !cards.length && h("p", { class: "muted" }, t("no_cards"));
  // A phone's cards are too small for their text, so it goes beneath them.
  const notes = [...held.values()].map(
    ([card]) => card.note && h("p", { class: "card-note" }, h("b", {}, card.title), " ", card.note),
  );
  return panel("hand", title, h("div", { class: "cards" }, faces, none), notes);
}
