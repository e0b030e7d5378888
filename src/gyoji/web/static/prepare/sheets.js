/** A character's sheet, and a scenario's list of them. */

import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { addButton, group, struct, upfrontOf } from "./fields.js";
import { append, removeButton } from "./lists.js";
import { gathered, itemOf } from "./slots.js";
import { openImport, openLibrary, report } from "./sources.js";

/** @import { Form } from "./form.js" */

/** @param {Form} form @param {Prep.Slot} slot @param {string[]} omit */
export function sheet(form, slot, omit = []) {
  const [node, value] = [form.service.sheet, slot.get()];
  const seat = value.npc ? ["count", "npc"] : ["player", "npc", "own_sheet"];
  const waits = value.own_sheet && !omit.includes("own_sheet");
  const upfront = ["name", "side", ...seat, ...(waits ? [] : upfrontOf(node, value))];
  return [
    report(value),
    waits && h("p", { class: "notice" }, t("prepare.open_seat_hint")),
    struct(form, node, slot, { upfront, omit }),
  ];
}

/** @param {Prep.Data} sheet */
export const kindOf = (sheet) => (sheet.npc ? "enemy" : "sheet");

/** @param {Form} form @param {Prep.Slot} list @param {number} at */
function card(form, list, at) {
  const slot = itemOf(list, at);
  const name = () => slot.get()?.name || t("prepare.unnamed");
  const tags = () => {
    const { npc, own_sheet, side, count, player } = slot.get() ?? {};
    const all = [npc && "NPC", own_sheet && t("prepare.open_seat"), side, player];
    return [...all, count > 1 && `×${count}`].filter(Boolean);
  };
  const heading = [
    h("span", { class: "caption" }, form.live(name, name)),
    form.live(tags, () => tags().map((text) => h("span", { class: "badge" }, text))),
  ];
  const inside = () => [
    ...sheet(form, slot),
    h(
      "div",
      { class: "row" },
      button(t("prepare.save"), () => form.service.save(kindOf(slot.get()), slot.get())),
      button(t("prepare.duplicate"), () => append(form, list, [slot.get()])),
    ),
  ];
  const fold = form.fold(slot.place, "record fighter", heading, inside);
  return h("div", { class: "item" }, fold, removeButton(form, list, at, name()));
}

/** A newcomer joins the side of the last of their kind. @param {Prep.Data} scenario @param {Prep.Forms} about @param {Prep.Data} sheet */
export function sided(scenario, { starters }, sheet) {
  const peer = gathered(scenario, "fighters").findLast((other) => kindOf(other) === kindOf(sheet));
  const side = sheet.side ?? (peer ?? starters[kindOf(sheet)]).side;
  return side ? { ...sheet, side } : sheet;
}

/** @param {Form} form @param {Prep.Slot} slot */
export function fighters(form, slot) {
  const { service } = form;
  const { starters, forms } = service.about;
  const places = [...(slot.get() ?? []).keys()];
  /** @param {Prep.Data[]} sheets */
  const add = (sheets) => append(form, slot, sheets.map((one) => sided(form.data, service.about, one)));
  const blank = (/** @type {Prep.Data} */ starter) => add([{ ...starter, side: undefined }]);
  const freeName = () => {
    const taken = gathered(form.data, "fighters.name");
    return [0, ...taken].map((_, at) => `PC${at + 1}`).find((name) => !taken.includes(name));
  };
  const adders = h(
    "div",
    { class: "row" },
    addButton(service.title("sheet"), () => blank(starters.sheet)),
    addButton(service.title("enemy"), () => blank(starters.enemy)),
    addButton(t("prepare.open_seat"), () => add([{ name: freeName(), own_sheet: true }])),
    button(t("prepare.from_library"), () => openLibrary(service, add)),
    button(t("prepare.import.title"), () => openImport(service, add)),
    forms.build && h("a", { class: "button", href: `#${service.game}/build` }, t("prepare.garage.open")),
  );
  const cards = places.map((at) => card(form, slot, at));
  return group(slot, t("prepare.fighters"), "whole", [...cards, adders]);
}
