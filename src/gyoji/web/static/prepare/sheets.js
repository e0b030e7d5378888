/** A character's sheet, and a scenario's list of them. */

import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { looksFields } from "../stage/looks.js";
import { addButton, distinct, group, struct, upfrontOf } from "./fields.js";
import { append, flagsOf, removeButton } from "./lists.js";
import { followed } from "./renaming.js";
import { gathered, itemOf } from "./slots.js";
import { openImport, openLibrary, report } from "./sources.js";

/** @import { Form } from "./form.js" */

const FOES_FIELDS = ["alias", "count", "/", "npc", "offstage", "open_sheet", "bystander"];

/**
 * @param {Form} form @param {Prep.Slot} slot @param {string[]} omit
 * @param {string[]} also further fields to show at once
 * @param {(name: Prep.Slot) => Prep.Slot} [name] wraps the slot of the name
 */
export function sheet(form, slot, omit = [], also = [], name = (own) => own) {
  const [node, value] = [form.service.sheet, slot.get()];
  const isFoe = form.service.kindOf(value) === "enemy";
  const seat = isFoe ? FOES_FIELDS : ["player", "/", "npc", "own_sheet"];
  const hints = { side: t("prepare.side_hint"), player: t("prepare.player_hint") };
  const waits = value.own_sheet && !omit.includes("own_sheet");
  const own = waits ? [] : ["/", ...upfrontOf(node, value)];
  const upfront = distinct(["name", "side", ...seat, ...own, ...also]);
  return [
    report(value),
    waits && h("p", { class: "notice" }, t("prepare.open_seat_hint")),
    struct(form, node, slot, { upfront, omit, hints, wrapped: { name } }),
    !form.service.isVisitor && looks(form, slot),
  ];
}

/** Draws the portrait and the faces, which a form keeps beside the sheet. @param {Form} form @param {Prep.Slot} slot */
function looks(form, slot) {
  /** @param {Wire.Voice} changes */
  const set = (changes) => {
    const { _extras = {}, ...own } = slot.get();
    form.mark();
    slot.set({ ...own, _extras: { ..._extras, voice: { ..._extras.voice, ...changes } } });
  };
  return looksFields(form.service.holder, slot.get()._extras?.voice ?? {}, set);
}

/** @param {Form} form @param {Prep.Slot} list @param {number} at */
function card(form, list, at) {
  const slot = itemOf(list, at);
  const name = () => slot.get()?.name || t("prepare.unnamed");
  const kind = () => form.service.kindOf(slot.get() ?? {});
  const tags = () => {
    const { own_sheet, side, count, player } = slot.get() ?? {};
    const all = [kind() === "enemy" && "NPC", own_sheet && t("prepare.open_seat"), side, player];
    return [...all, count > 1 && `×${count}`, ...flagsOf(slot.get())].filter(Boolean);
  };
  const heading = [
    h("span", { class: "caption" }, form.live(name, name)),
    form.live(tags, () => tags().map((text) => h("span", { class: "badge" }, text))),
  ];
  // The server copies in whatever the scenario defines for the character.
  const withScenario = () => ({ ...slot.get(), _scenario: { ...form.data, fighters: [] } });
  const inside = () => [
    ...sheet(form, slot, [], [], (own) => followed(form, own, at)),
    h(
      "div",
      { class: "row" },
      button(t("prepare.save_sheet"), () => form.service.save(kind(), withScenario())),
      button(t("prepare.duplicate"), () => append(form, list, [slot.get()])),
    ),
  ];
  const fold = form.fold(slot.place, "record fighter", heading, inside);
  return h("div", { class: "item" }, fold, removeButton(form, list, at, name()));
}

/** Puts a newcomer with no side of their own on that of the last of their kind. @param {Prep.Data} scenario @param {import("./service.js").Service} service @param {Prep.Data} sheet */
export function sided(scenario, service, sheet) {
  const present = gathered(scenario, "fighters.side").includes(sheet.side);
  if (present || service.ownSide(sheet)) return sheet;
  const kind = service.kindOf(sheet);
  const peer = gathered(scenario, "fighters").findLast((other) => service.kindOf(other) === kind);
  return { ...sheet, side: peer ? peer.side : (sheet.side ?? service.about.starters[kind].side) };
}

/** @param {Form} form @param {Prep.Slot} slot */
export function fighters(form, slot) {
  const { service } = form;
  const { starters, forms } = service.about;
  const places = [...(slot.get() ?? []).keys()];
  /** @param {Prep.Data[]} sheets */
  const add = (sheets) =>
    append(
      form,
      slot,
      sheets.map((one) => sided(form.data, service, one)),
    );
  const freeName = () => {
    const taken = gathered(form.data, "fighters.name");
    return [0, ...taken].map((_, at) => `PC${at + 1}`).find((name) => !taken.includes(name));
  };
  const adders = h(
    "div",
    { class: "row" },
    addButton(service.title("sheet"), () => add([starters.sheet])),
    addButton(service.title("enemy"), () => add([starters.enemy])),
    addButton(t("prepare.open_seat"), () => add([{ name: freeName(), own_sheet: true }])),
    button(t("prepare.from_library"), () => openLibrary(service, add)),
    button(t("prepare.import.title"), () => openImport(service, add)),
    forms.build &&
      h("a", { class: "button", href: `#${service.game}/build` }, t("prepare.garage.open")),
  );
  const cards = places.map((at) => card(form, slot, at));
  return group(slot, t("prepare.fighters"), "whole", [...cards, adders]);
}
