/** Lists: of terms, of small records, and of records that fold into cards. */

import { button, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { addButton, caseOf, entry, isSmall, struct } from "./fields.js";
import { definingFor, galleryButton } from "./gallery.js";
import { optionsOf, picker } from "./inputs.js";
import { namesAFighter } from "./renaming.js";
import { effects } from "./sentences.js";
import { fromFile } from "./shared.js";
import { itemOf } from "./slots.js";
import { openLibrary } from "./sources.js";

/** @import { Form } from "./form.js" */
/** @import { Child } from "../lib/dom.js" */

/** The switches that a folded record shows. */
const FLAGS = ["fight", "ending", "offstage"];

/** @param {Prep.Data} [value] */
export const flagsOf = (value) =>
  FLAGS.filter((key) => value?.[key] === true).map((key) => t(`prepare.flag.${key}`));

/** Adds items; a lone one is opened. @param {Form} form @param {Prep.Slot} slot @param {any[]} items */
export function append(form, slot, items, open = items.length === 1) {
  const before = slot.get() ?? [];
  const { place } = itemOf(slot, before.length);
  if (open) form.open.add(place);
  form.change(slot, [...before, ...items]);
  if (open) form.focus(place, "input, select, textarea");
}

/** @param {Form} form @param {Prep.Slot} slot @param {number} at @param {string} label */
export const removeButton = (form, slot, at, label) =>
  iconButton("close", t("prepare.remove", { label }), () => {
    // Those after it change their places.
    for (const place of form.open) if (place.startsWith(`${slot.place}[`)) form.open.delete(place);
    form.change(slot, slot.get().toSpliced(at, 1));
  });

/**
 * Draws the buttons that swap an item with the one before or after it.
 * @param {Form} form @param {Prep.Slot} list @param {number} at @param {string} label
 */
export function moveButtons(form, list, at, label) {
  /** @param {"up" | "down"} way @param {number} to */
  const mover = (way, to) => {
    const move = () => {
      const [items, here, there] = [list.get(), itemOf(list, at).place, itemOf(list, to).place];
      const opened = [form.open.delete(here) && there, form.open.delete(there) && here];
      for (const place of opened) if (place) form.open.add(place);
      form.change(list, items.with(at, items[to]).with(to, items[at]));
    };
    const disabled = !(to in list.get());
    return iconButton(way === "up" ? "raise" : "lower", t(`prepare.${way}`, { label }), move, {
      disabled,
    });
  };
  return h("div", { class: "movers" }, mover("up", at - 1), mover("down", at + 1));
}

/** @param {Form} form @param {Prep.Choice} node @param {Prep.Slot} slot @param {string} label */
function adder(form, node, slot, label) {
  const options = () => optionsOf(form, node);
  return form.live(options, () => {
    const add = (/** @type {unknown} */ value) => append(form, slot, [value], false);
    const menu = picker(options(), undefined, t("prepare.pick_more"), add);
    menu.ariaLabel = t("prepare.add", { label });
    menu.className = "adding";
    return menu;
  });
}

/** A button that copies one of the library's definitions. @param {Form} form @param {string} kind @param {Prep.Slot} slot */
const taker = (form, kind, slot) =>
  button(t("prepare.from_library"), () =>
    openLibrary(form.service, (items) => append(form, slot, items), [kind]),
  );

/**
 * Makes the buttons that bring definitions from the gallery and from a file.
 * @param {Form} form @param {Prep.Listed | null | undefined} listed
 * @param {(definitions: Prep.Data[]) => void} take
 */
const definers = (form, listed, take) =>
  listed
    ? [galleryButton(form.service, listed, (one) => take([one])), ...fromFile(form.service, listed.path, take)]
    : [];

/** @param {Form} form @param {Prep.Choice} node @param {Prep.Slot} slot @param {number} at */
function chip(form, node, slot, at) {
  const { place, get } = itemOf(slot, at);
  const { label = String(get()), hint } = node.options.find(({ value }) => value === get()) ?? {};
  // A character's name changes here while it is typed elsewhere.
  const text = namesAFighter(node) ? form.live(get, get) : label;
  const words = h("span", {}, text, hint && h("small", {}, hint));
  return h(
    "span",
    { class: "chip", "data-place": place },
    words,
    removeButton(form, slot, at, label),
  );
}

/**
 * Gives what a record is called while it is folded.
 * @param {Prep.Struct} node @param {Prep.Data} value
 */
function titleOf({ fields: [first] }, value) {
  const given = value?.name || value?.[first.key] || value?.who;
  const term = first.node.type === "choice" && first.node.options.find((o) => o.value === given);
  return term ? term.label : String(given || t("prepare.unnamed"));
}

/**
 * Draws a definition's description and its fields.
 * @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot @param {boolean} amends
 */
function definition(form, node, slot, amends) {
  const { defines = "" } = node;
  const savable = defines && !amends && !form.service.room;
  const save = async () => (await form.service.save(defines, slot.get())) && form.draw();
  return [
    amends && h("small", {}, t("prepare.amends")),
    struct(form, node, slot, { upfront: amends ? caseOf(node, {}) : undefined }),
    savable && h("div", { class: "row" }, button(t("prepare.save_definition"), save)),
  ];
}

/**
 * Wraps the slot of a name, so that it becomes a record once another field is set.
 * @param {Prep.Slot} slot @returns {Prep.Slot}
 */
const spelledOut = ({ place, get, set }) => ({
  place,
  get: () => (typeof get() === "string" ? { name: get() } : get()),
  set,
});

/** @param {Form} form @param {Prep.Struct | Prep.Either} kind @param {Prep.Slot} list @param {number} at */
function card(form, kind, list, at) {
  const node = kind.type === "either" ? kind.item : kind;
  const slot = spelledOut(itemOf(list, at));
  const title = () => titleOf(node, slot.get());
  const amends =
    kind.type === "either" &&
    kind.name.type === "choice" &&
    ![node.body, node.by].some((key) => slot.get()[key ?? ""]) &&
    optionsOf(form, kind.name).some(({ value }) => value === slot.get().name);
  const { text, effects: body } = slot.get();
  const unwritten = node.ability && !amends && Boolean(text) && !body?.length;
  const heading = [
    h("span", { class: "caption" }, form.live(title, title)),
    flagsOf(slot.get()).map((text) => h("span", { class: "badge" }, text)),
    unwritten && h("span", { class: "badge" }, t("prepare.gallery.unwritten")),
    h("small", { "data-about": slot.place }),
  ];
  const fold = form.fold(slot.place, "record", heading.flat(), () => definition(form, node, slot, amends));
  const movers = list.place === "scenes" && moveButtons(form, list, at, title());
  return h("div", { class: "item" }, fold, movers, removeButton(form, list, at, title()));
}

/** @param {Form} form @param {Prep.Node} node @param {Prep.Slot} list @param {number} at @param {string} label */
function row(form, node, list, at, label) {
  const slot = itemOf(list, at);
  const inside =
    node.type === "struct"
      ? h("div", { class: "record", "data-place": slot.place }, struct(form, node, slot))
      : entry(form, node, slot, `${at + 1}`);
  return h(
    "div",
    { class: `item of-${node.type}` },
    inside,
    removeButton(form, list, at, `${label} ${at + 1}`),
  );
}

/** @param {Form} form @param {Prep.List} node @param {Prep.Slot} slot @param {string} label @returns {Child} */
export function list(form, { item, most }, slot, label) {
  const places = [...(slot.get() ?? []).keys()];
  const room = places.length < (most ?? Infinity);
  if (item.type === "effect") return effects(form, item, slot, label, room);
  if (item.type === "choice") {
    const chips = places.map((at) => chip(form, item, slot, at));
    const define = definingFor(form, item, slot);
    const others = define ? definers(form, item.list, define) : [];
    const adders = room ? [adder(form, item, slot, label), ...others] : [];
    return h("div", { class: "row" }, chips, adders);
  }
  const record = item.type === "either" || item.type === "struct";
  const items = places.map((at) =>
    item.type === "either" || (item.type === "struct" && (item.upfront || !isSmall(item)))
      ? card(form, item, slot, at)
      : row(form, item, slot, at, label),
  );
  const named = item.type === "either" && item.name.type === "choice" && item.name;
  const words = t(named ? "prepare.define" : "prepare.add", { label });
  const add = addButton(words, () => append(form, slot, [record ? {} : ""]));
  const saved = item.type === "struct" && item.defines && !form.service.room && item.defines;
  const listed = record && (item.type === "either" ? item.item : item).list;
  const [gallery, ...file] = listed ? definers(form, listed, (all) => append(form, slot, all)) : [];
  const own = [gallery, add, saved && taker(form, saved, slot), ...file];
  const adders = [named && adder(form, named, slot, label), ...own];
  return record
    ? [...items, room && h("div", { class: "row" }, adders)]
    : h("div", { class: "row" }, items, room && adders);
}
