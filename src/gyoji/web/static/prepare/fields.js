/** Draws any value by its type. */

import { button, h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { sizeFor } from "../stage/panels.js";
import { fileSlot } from "../stage/upload.js";
import { expression } from "./expression.js";
import { definingOne, galleryButton } from "./gallery.js";
import { grid, isProse, optionsOf, single } from "./inputs.js";
import { list } from "./lists.js";
import { painter } from "./painter.js";
import { picturedSecrets } from "./secrets.js";
import { asSentences, effect } from "./sentences.js";
import { itemOf, within } from "./slots.js";

/** @import { Form } from "./form.js" */
/** @import { Child } from "../lib/dom.js" */

/** A struct of more fields than this, and no word on which come first, is folded whole. */
const MOST_INLINE = 5;

/** An item of a list keeps its place, and a field is left out. @param {Prep.Slot} slot */
const blankOf = ({ place }) => (place.endsWith("]") ? "" : undefined);

/**
 * Makes what puts a file in its place. A panel's first picture gives it its shape.
 * @param {Form} form @param {Prep.Slot} slot
 * @returns {(key: string, stored?: import("../stage/upload.js").Stored) => void}
 */
const fileSetter = (form, slot) => (key, stored) => {
  const panel = /panels\[\d+\]\.picture$/.test(slot.place) && !slot.get() && slot.parent;
  if (panel && stored) form.change(panel, { ...panel.get(), ...sizeFor(stored), picture: key });
  else form.change(slot, key || blankOf(slot));
};

/** @param {Prep.Struct} node */
export const isSmall = (node) =>
  node.fields.length <= MOST_INLINE &&
  node.fields.every(({ node }) => node.type !== "list" && node.type !== "struct");

/** @param {string} label @param {() => unknown} act */
export const addButton = (label, act) => button([icon("plus"), label], act, { class: "adding" });

/** @param {Prep.Slot} slot @param {string} label @param {string} kind @param {Child} inside */
export const group = (slot, label, kind, inside) =>
  h(
    "div",
    { class: `datum ${kind}`, role: "group", "aria-label": label, "data-place": slot.place },
    h("span", { class: "caption" }, label),
    inside,
  );

/** @param {Form} form @param {Prep.Painted} node @param {Prep.Slot} slot @param {import("./pieces.js").Holder} [holder] */
const mapGroup = (form, node, slot, holder) =>
  group(slot, t("prepare.map.title"), "whole", painter(form, node, slot, holder));

/**
 * Lists the fields that the value of `by` shows first.
 * @param {Prep.Struct} node @param {Prep.Data} value
 */
export function caseOf({ fields, by, cases }, value) {
  const now = value?.[by ?? ""] ?? fields.find(({ key }) => key === by)?.default ?? null;
  return cases?.find(([when]) => when === now)?.[1] ?? [];
}

/** @param {Prep.Struct} node @param {Prep.Data} value */
export const upfrontOf = (node, value) => [
  ...(node.upfront ?? node.fields.map(({ key }) => key)),
  ...caseOf(node, value),
];

/** Leaves each field's first mention, and every break of the line. @param {string[]} keys */
export const distinct = (keys) => keys.filter((key, at) => key === "/" || keys.indexOf(key) === at);

/** @param {Form} form @param {Prep.Slot} slot @param {string} place @param {string} title @param {string[]} keys @param {() => Child} inside */
function folded(form, slot, place, title, keys, inside) {
  const count = () => keys.filter((key) => key in (slot.get() ?? {})).length;
  const badge = () =>
    count() > 0 && h("span", { class: "badge" }, t("prepare.changed", { count: count() }));
  const heading = [h("span", { class: "caption" }, title), form.live(count, badge)];
  return form.fold(place, "more whole", heading, inside);
}

/**
 * Lists the fields that only other values of `by` take.
 * @param {Prep.Struct} node @param {Prep.Data} value
 */
function foreignTo(node, value) {
  const own = caseOf(node, value);
  const all = node.exclusive ? (node.cases ?? []).flatMap(([, keys]) => keys) : [];
  return all.filter((key) => !own.includes(key));
}

/**
 * Wraps a slot so that changing `by` drops what the new case does not take.
 * @param {Prep.Struct} node @param {Prep.Slot} slot @returns {Prep.Slot}
 */
const pruned = (node, slot) => ({
  ...slot,
  set(value) {
    const foreign = foreignTo(node, value);
    slot.set(Object.fromEntries(Object.entries(value).filter(([key]) => !foreign.includes(key))));
  },
});

/**
 * @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot
 * @param {{upfront?: string[], omit?: string[], drawn?: Record<string, (slot: Prep.Slot) => Child>,
 *   hints?: Record<string, string>, wrapped?: Record<string, (slot: Prep.Slot) => Prep.Slot>}} how
 * @returns {HTMLElement}
 */
export function struct(form, node, slot, how = {}) {
  const layout = node.ability ? { ...how, ...asSentences(form, node, slot, how.upfront) } : how;
  const { upfront, omit = [], drawn = {}, hints = {}, wrapped = {} } = layout;
  const value = slot.get() ?? {};
  const fields = new Map(node.fields.map((field) => [field.key, field]));
  for (const key of [...omit, ...foreignTo(node, value).filter((key) => !(key in value))])
    fields.delete(key);
  const hasSecrets = fields.delete("secret_pictures"); // they are drawn with their secrets
  const listed = upfront ?? upfrontOf(node, value);
  // What someone has written at length is not folded away.
  const prose = node.fields.filter((field) => isProse(field.node) && value[field.key]);
  const wanted = [...listed, ...prose.map(({ key }) => key).filter((key) => !listed.includes(key))];
  // A definition's effects read best after the values that its kind brings.
  const isBody = (/** @type {string} */ key) => Number(key === node.body);
  const first = wanted.toSorted((a, b) => isBody(a) - isBody(b));
  const rest = [...fields.keys()].filter((key) => !first.includes(key));
  /** @param {string[]} keys */
  const entries = (keys) =>
    keys.flatMap((key) => {
      const field = fields.get(key);
      if (!field) return key === "/" && h("hr");
      const inner = within(key === node.by ? pruned(node, slot) : slot, key, field.default);
      if (key in drawn) return drawn[key](inner);
      if (field.node.type === "map") return mapGroup(form, field.node, inner, { node, slot });
      if (hasSecrets && key === "secrets") return picturedSecrets(form, field, slot);
      if (field.follows) return following(form, node, slot, field);
      const own = wrapped[key]?.(inner) ?? inner;
      const made = entry(form, field.node, own, field.label, field.required);
      if (key in hints) made.append(h("small", {}, hints[key]));
      const define = field.node.type === "choice" && definingOne(form, field.node, own);
      return define ? h("div", { class: "row definer" }, made, define) : made;
    });
  // Switches line up only among themselves.
  const switches = rest.filter((key) => fields.get(key)?.node.type === "switch");
  const others = () => h("div", { class: "entries" }, entries(distinct([...switches, "/", ...rest])));
  const more =
    rest.length > 0 && folded(form, slot, `${slot.place}+`, t("prepare.more"), rest, others);
  return h("div", { class: "entries" }, entries(first), more);
}

/**
 * Draws a field that shows another's value until it is given its own.
 * @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot @param {Prep.Field} field
 */
function following(form, node, slot, { key, follows = "", node: kind, label }) {
  const usual = node.fields.find((other) => other.key === follows)?.default;
  const value = () => slot.get()?.[follows] ?? usual;
  return form.live(value, () => entry(form, kind, within(slot, key, value()), label));
}

/** @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot @param {string} label */
function nested(form, node, slot, label) {
  if (node.optional && !slot.get())
    return group(
      slot,
      label,
      "whole",
      addButton(t("prepare.set_up", { label }), () => form.change(slot, {})),
    );
  const inside = () => struct(form, node, slot);
  const keys = node.fields.map(({ key }) => key);
  if (!node.optional && !node.upfront && !isSmall(node))
    return folded(form, slot, slot.place, label, keys, inside);
  const remove =
    node.optional &&
    iconButton("trash", t("prepare.remove", { label }), () => form.change(slot, undefined));
  return group(slot, label, isSmall(node) ? "boxed" : "boxed whole", [remove, inside()]);
}

/**
 * Draws one definition that is either named or written in place.
 * @param {Form} form @param {Prep.Either} node @param {Prep.Slot} slot @param {string} label
 * @param {boolean} required
 */
function nameOrDefinition(form, { name, item }, slot, label, required) {
  const inPlace = typeof slot.get() === "object";
  const named = { ...slot, get: () => (inPlace ? undefined : slot.get()) };
  const pick = single(form, name, named, label, required);
  const take = (/** @type {Prep.Data} */ made) => (form.open.add(slot.place), form.change(slot, made));
  const called = () => slot.get()?.name || t("prepare.written_here", { label });
  const title = [h("span", { class: "caption" }, form.live(called, called)), h("small", { "data-about": slot.place })];
  const written = inPlace && form.fold(slot.place, "record", title, () => struct(form, item, slot));
  const row = h("div", { class: "row definer" }, pick, galleryButton(form.service, item.list, take));
  if (inPlace) delete pick.dataset.place; // a fault belongs to what is written
  return h("div", { class: "datum whole" }, row, written);
}

/**
 * @param {Form} form @param {Prep.Node} node @param {Prep.Slot} slot @param {string} label
 * @returns {HTMLElement}
 */
export function entry(form, node, slot, label, required = false) {
  /** @param {HTMLElement[]} parts */
  const row = (parts) => h("div", { class: "entries" }, parts);
  switch (node.type) {
    case "struct":
      return nested(form, node, slot, label);
    case "list":
      return group(slot, label, "whole", list(form, node, slot, label));
    case "expression":
      return expression(form, node, slot, label, required);
    case "effect":
      return effect(form, node, slot);
    case "grid":
      return group(slot, label, "whole", grid(form, node, slot));
    case "file": {
      const drawn = fileSlot(form.service.holder, node.kind, label, slot.get(), fileSetter(form, slot));
      return group(slot, label, "is-file", drawn);
    }
    case "map":
      return mapGroup(form, node, slot);
    case "either":
      return nameOrDefinition(form, node, slot, label, required);
    case "tuple": {
      const parts = node.items.map((item, at) => entry(form, item, itemOf(slot, at), `${at + 1}`));
      return group(slot, label, "boxed", row(parts));
    }
    case "dict": {
      const parts = optionsOf(form, { ...node, type: "choice" }).map((key) =>
        entry(form, node.item, within(slot, String(key.value)), key.label),
      );
      return group(slot, label, "boxed whole", row(parts));
    }
    default:
      return single(form, node, slot, label, required);
  }
}
