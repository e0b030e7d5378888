/** The small menu of the choices that share a cell. */

import { choiceButton, choiceList } from "../fields/choices.js";
import { clamp } from "../lib/collections.js";
import { h, styled } from "../lib/dom.js";
import { t } from "../lib/words.js";

const MARGIN = 8;

export const closeMenu = () => document.querySelector(".menu")?.remove();

/**
 * @param {Offer[]} offers @param {DOMRect} near what the menu must not cover
 * @param {import("../fields/choices.js").Preview} [preview]
 */
export function openMenu(offers, near, preview) {
  closeMenu();
  const opener = /** @type {HTMLElement} */ (document.activeElement);
  const close = () => {
    menu.remove();
    opener.focus({ preventScroll: true });
  };
  const buttons = new Map(
    offers.map(({ choice, take }) => [
      choice,
      choiceButton(choice, () => (close(), take()), preview),
    ]),
  );
  const menu = h(
    "div",
    {
      class: "menu",
      role: "dialog",
      "aria-label": t("board.menu"),
      onkeydown: (event) => event.key === "Escape" && close(),
    },
    choiceList([...buttons.keys()], (choice) => /** @type {HTMLElement} */ (buttons.get(choice))),
  );
  document.body.append(menu);
  const { width, height } = menu.getBoundingClientRect();
  const below = near.bottom + height + 2 * MARGIN < innerHeight;
  styled(menu, {
    left: `${clamp(near.left + (near.width - width) / 2, MARGIN, innerWidth - width - MARGIN)}px`,
    top: `${below ? near.bottom + MARGIN : Math.max(MARGIN, near.top - height - MARGIN)}px`,
  });
  menu.querySelector("button")?.focus();
}

/** Takes the only choice at once. @type {typeof openMenu} */
export function pick(offers, near, preview) {
  const open = offers.filter(({ choice }) => !choice.barred);
  if (open.length === 1) open[0].take();
  else if (offers.length) openMenu(offers, near, preview);
}

addEventListener("pointerdown", ({ target }) => {
  if (!(/** @type {Element} */ (target).closest(".menu"))) closeMenu();
});
