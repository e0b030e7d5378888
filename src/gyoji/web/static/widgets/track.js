/** Numbered places in a line, or ranks on a field. */

import { numbering } from "../lib/collections.js";
import { button, classes, h } from "../lib/dom.js";
import { changeMark } from "./gauges.js";
import { pick } from "./menu.js";
import { arriving } from "./motion.js";
import { panel, tagRow, toneClass } from "./parts.js";

/** @type {WeakSet<Element>} the pieces that were last drawn face down */
const covered = new WeakSet();

/**
 * Draws a track. A slot that the open prompt offers is chosen by clicking it.
 * @param {Wire.Track} track @param {import("./cast.js").Cast} cast @param {Offer[]} offers
 * @param {import("../lib/dom.js").KeepElement} keep
 */
export function drawTrack({ title, slots, rows, face_down = [] }, cast, offers, keep) {
  const numbered = numbering();
  /** @param {string} id @param {boolean} faceDown */
  const piece = (id, faceDown) => {
    const marks = { class: classes("piece", cast.marks(id)), "data-piece": id };
    const parts = [cast.face(id), h("span", {}, cast.name(id)), changeMark(id, cast.life(id))];
    const kept = keep(numbered(id), h("span", marks, parts));
    const revealed = covered.delete(kept) && !faceDown;
    if (faceDown) covered.add(kept);
    return arriving(kept, revealed);
  };
  /** @param {string[]} ids */
  const pieces = (ids, faceDown = false) =>
    h(
      "div",
      { class: classes("pieces", faceDown && "face-down") },
      ids.map((id) => piece(id, faceDown)),
    );
  const items = slots.map(({ label, fighters = [], tags, tone }, place) => {
    const here = offers.filter(({ choice }) => choice.label.cell?.[0] === place);
    const open = here.some(({ choice }) => !choice.barred);
    /** @param {MouseEvent} event */
    const choose = (event) =>
      pick(here, /** @type {Element} */ (event.target).getBoundingClientRect());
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
      pieces(fighters),
      tagRow(tags),
    );
  });
  return panel(
    classes("track", rows && "rows"),
    title,
    h("ol", { tabindex: 0, "aria-label": title }, items),
    face_down.length > 0 && pieces(face_down, true),
  );
}
