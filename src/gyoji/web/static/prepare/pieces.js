/** Where the cells on which fighters start are written: on their sheets, or in a scene. */

import { namesAFighter } from "./renaming.js";
import { gathered, itemOf, within } from "./slots.js";

/** @typedef {{node: Prep.Struct, slot: Prep.Slot}} Holder the record that a map is a field of */
/** @typedef {{of: (fighter: number) => unknown, put: (fighter: number, cell: string) => void,
 *   ofScene?: boolean}} Places */

/** @param {import("./form.js").Form} form @param {string} field @returns {Places} */
function onSheets(form, field) {
  const slotOf = (/** @type {number} */ at) =>
    within(itemOf(within(form.root, "fighters", []), at), field);
  return { of: (at) => slotOf(at).get(), put: (at, cell) => slotOf(at).set(cell) };
}

/**
 * @param {import("./form.js").Form} form @param {Prep.Slot} list of records
 * @param {string} who their field for a name @param {string} field and that for a cell
 * @returns {Places}
 */
function inList(form, list, who, field) {
  const nameOf = (/** @type {number} */ at) => gathered(form.scope, "fighters")[at].name;
  const find = (/** @type {number} */ at) =>
    list.get().findIndex((/** @type {Prep.Data} */ each) => each[who] === nameOf(at));
  return {
    ofScene: true,
    of: (at) => list.get()[find(at)]?.[field],
    put(at, cell) {
      if (find(at) < 0) list.set([...list.get(), { [who]: nameOf(at), [field]: cell }]);
      else within(itemOf(list, find(at)), field).set(cell);
    },
  };
}

/**
 * Finds where a map's fighters are placed. A scene's map may have no such list.
 * @param {import("./form.js").Form} form @param {Prep.Painted} map @param {Holder} [holder]
 */
export function placesOn(form, { places }, holder) {
  if (!holder || holder.node === form.service.about.forms.scenario) return onSheets(form, places);
  for (const { key, node } of holder.node.fields) {
    const fields = node.type === "list" && node.item.type === "struct" ? node.item.fields : [];
    const who = fields.find((field) => namesAFighter(field.node));
    if (who && fields.some((field) => field.key === places))
      return inList(form, within(holder.slot, key, []), who.key, places);
  }
  return undefined;
}
