/** Numbered places in a line, or ranks on a field. */

import { numbering } from "../lib/collections.js";
import { button, classes, h } from "../lib/dom.js";
import { pick } from "./menu.js";
import { panel, tagRow, toneClass } from "./parts.js";

/**
 * Draws a track. A slot that the open prompt offers is chosen by clicking it.
 * @param {Wire.Track} track @param {import("./cast.js").Cast} cast @param {Offer[]} offers
 * @param {import("../lib/dom.js").KeepElement} keep
 */
export function drawTrack({ title, slots, rows }, cast, offers, keep) {
  const numbered = numbering();
  const items = slots.map(({ label, fighters = [], tags, tone }, place) => {
    const here = offers.filter(({ choice }) => choice.label.cell?.[0] === place);
    const open = here.some(({ choice }) => !choice.barred);
    /** @param {MouseEvent} event */
    const choose = (event) =>
      pick(here, /** @type {Element} */ (event.target).getBoundingClientRect());
    const pieces = fighters.map((id) => {
      const marks = { class: classes("piece", cast.marks(id)) };
      return keep(numbered(id), h("span", marks, cast.face(id), h("span", {}, cast.name(id))));
    });
    return h(
      "li",
      {
        class: classes(
          "slot",
          toneClass(tone),
          open && "open",
          here.some((o) => o.chosen) && "chosen",
        ),
      },
      open
        ? button(label, choose, { class: "slot-label" })
        : h("span", { class: "slot-label" }, label),
      h("div", { class: "pieces" }, pieces),
      tagRow(tags),
    );
  });
  return panel(
    classes("track", rows && "rows"),
    title,
    h("ol", { tabindex: 0, "aria-label": title }, items),
  );
}
