/** Numbered places in a line, or ranks on a field. */

import { numbering } from "../lib/collections.js";
import { button, classes, fill, h, setAttribute } from "../lib/dom.js";
import { changeMark } from "./gauges.js";
import { pick } from "./menu.js";
import { arriving } from "./motion.js";
import { panel, tagRow, toneClass } from "./parts.js";

/** @type {WeakSet<Element>} the pieces that were last drawn face down */
const covered = new WeakSet();
/** @type {WeakMap<Element, Offer[]>} what the open prompt offers, by slot */
const offered = new WeakMap();

/**
 * Draws a track, in the elements that it had. A slot that the open prompt offers is chosen by clicking it.
 * @param {Wire.Track} track @param {import("./cast.js").Cast} cast @param {Offer[]} offers
 * @param {import("../lib/dom.js").Keep} kept
 */
export function drawTrack({ title, slots, rows, face_down = [] }, cast, offers, kept) {
  const numbered = numbering();

  /** @param {string} id @param {boolean} faceDown */
  function piece(id, faceDown) {
    const key = numbered(id);
    const node = kept(key, [], () => h("span", { "data-piece": id }));
    const [marks, life] = [cast.marks(id), cast.life(id)];
    arriving(node, covered.delete(node) && !faceDown);
    if (faceDown) covered.add(node);
    kept(`face of ${key}`, [...cast.looks(id), marks, life?.value], () => {
      node.className = classes("piece", marks);
      fill(node, cast.face(id), h("span", {}, cast.name(id)), changeMark(id, life));
    });
    return node;
  }

  /** @param {Wire.Slot} slot @param {number} place */
  function drawSlot({ label, fighters = [], tags, tone }, place) {
    const [item, pieces] = kept(place, [], () => [h("li"), h("div", { class: "pieces" })]);
    const here = offers.filter(({ choice }) => choice.label.cell?.[0] === place);
    const open = here.some(({ choice }) => !choice.barred);
    const state = classes(open && "open", here.some(({ chosen }) => chosen) && "chosen");
    offered.set(item, here);
    setAttribute(item, "class", classes("slot", toneClass(tone), state));
    fill(pieces, fighters.map((id) => piece(id, false)));
    fill(
      item,
      kept(`label ${place}`, [label, open], () => slotLabel(item, label, open)),
      pieces,
      kept(`tags ${place}`, [tags], () => tagRow(tags)),
    );
    return item;
  }

  const { node, list, hidden } = kept("frame", [rows], () => {
    const list = h("ol", { tabindex: 0, "aria-label": title });
    const hidden = h("div", { class: "pieces face-down" });
    return { node: panel(classes("track", rows && "rows"), title, list), list, hidden };
  });
  fill(list, slots.map(drawSlot));
  fill(hidden, face_down.map((id) => piece(id, true)));
  if (!face_down.length) hidden.remove();
  else if (!hidden.parentNode) node.append(hidden);
  return node;
}

/** @param {Element} slot @param {string} label @param {boolean} open */
function slotLabel(slot, label, open) {
  const marks = { class: "slot-label" };
  const choose = () => pick(offered.get(slot) ?? [], node.getBoundingClientRect());
  /** @type {HTMLElement} */
  const node = open ? button(label, choose, marks) : h("span", marks, label);
  return node;
}
