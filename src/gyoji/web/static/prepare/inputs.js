/** The controls for single values. */

import { checkbox, h, select } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { gathered } from "./slots.js";

/** @import { Form } from "./form.js" */

const LONGEST_LINE = 200;

/** Tells whether a value is typed in a box of several lines. @param {Prep.Node} node */
export const isProse = (node) => node.type === "text" && (node.most ?? 0) > LONGEST_LINE;

/** With the names that the form itself defines. @param {Form} form @param {Prep.Choice} node @returns {Prep.Option[]} */
export function optionsOf(form, { options, own = "", where }) {
  /** @param {Prep.Data} record */
  const fits = (record) => !where || where[1].includes(record[where[0]] ?? false);
  const [, list, key = ""] = own.match(/(.*)\.(.*)/) ?? [];
  const records = gathered(form.scope, list).filter(fits);
  const names = new Set(records.flatMap((record) => record[key] || []));
  for (const { value } of options) names.delete(value);
  return [...[...names].map((name) => ({ value: name, label: name })), ...options];
}

/** @param {Prep.Option[]} options @param {unknown} current @param {string | false} blank @param {(value: any) => void} chosen */
export function picker(options, current, blank, chosen) {
  const unset = current === undefined || current === "";
  const stray = unset || options.some(({ value }) => value === current) ? [] : [current];
  const all = [...stray.map((value) => ({ value, label: String(value) })), ...options];
  /** @type {[string, string][]} */
  const items = all.map(({ value, label }) => [String(value), label]);
  if (blank || unset) items.unshift(["", blank || t("prepare.choose")]);
  return select(items, unset ? "" : String(current), (text) =>
    chosen(all.find(({ value }) => String(value) === text)?.value),
  );
}

/** @param {Form} form @param {Prep.Choice} node @param {Prep.Slot} slot @param {boolean} required */
function choice(form, node, slot, required) {
  const unset = node.blank ?? t("prepare.unset");
  const blank = !required && (node.optional || slot.fallback === "") && unset;
  const options = () => optionsOf(form, node);
  const build = () => picker(options(), slot.get(), blank, (value) => form.change(slot, value));
  return node.own ? form.live(options, build) : build();
}

/**
 * Reads a number. What is no number is sent as typed, for the loader to name.
 * @param {string} text
 */
export function numberIn(text) {
  const plain = text.normalize("NFKC").replace(/[−ー]/g, "-").trim();
  if (!plain) return undefined;
  return /^[-+]?\d{1,15}(\.\d+)?$/.test(plain) ? Number(plain) : text;
}

/** @param {Form} form @param {Prep.Typed} node @param {Prep.Slot} slot */
export function typed(form, node, slot) {
  const { type, least } = node;
  const common = { placeholder: slot.fallback ?? t("prepare.unset_short"), autocomplete: "off" };
  const box =
    isProse(node)
      ? h("textarea", { rows: 2 })
      : type === "text"
        ? h("input", { ...common, placeholder: slot.fallback || node.blank || "" })
        : h("input", { ...common, inputmode: (least ?? -1) < 0 ? undefined : "numeric" });
  box.value = slot.get() ?? "";
  let fresh = true;
  box.onblur = () => (fresh = true);
  box.oninput = () => {
    if (fresh) form.mark();
    fresh = false;
    slot.set(type === "number" ? numberIn(box.value) : box.value || undefined);
  };
  return box;
}

/**
 * @param {Form} form @param {Prep.Choice | Prep.Typed | Prep.Switch} node @param {Prep.Slot} slot
 * @param {string} label @param {boolean} required
 * @returns {HTMLElement}
 */
export function single(form, node, slot, label, required = false) {
  if (node.type === "switch" && node.optional) {
    const options = [true, false].map((value) => ({ value, label: t(`prepare.${value}`) }));
    return single(form, { type: "choice", options, optional: true }, slot, label);
  }
  const marks = { class: `datum is-${node.type}`, "data-place": slot.place };
  if (node.type === "switch")
    return h(
      "div",
      marks,
      checkbox(label, Boolean(slot.get()), (on) => form.change(slot, on)),
    );
  const control =
    node.type === "choice" ? choice(form, node, slot, required) : typed(form, node, slot);
  const hint =
    node.type === "choice" && node.options.find(({ value }) => value === slot.get())?.hint;
  if (control instanceof HTMLTextAreaElement) marks.class += " whole";
  const title = h("span", { class: "caption" }, label);
  return h(
    "div",
    marks,
    h("label", { class: "labelled" }, title, control),
    hint && h("small", {}, hint),
  );
}

/**
 * Draws a grid of terms that are learned by clicking them.
 * @param {Form} form @param {Prep.Grid} node @param {Prep.Slot} slot
 */
export function grid(form, { heads, columns }, slot) {
  /** @type {unknown[]} */
  const chosen = slot.get();
  /** @param {Prep.Option} option */
  const box = ({ value, label }) => {
    const on = chosen.includes(value);
    const onclick = () =>
      form.change(slot, on ? chosen.filter((each) => each !== value) : [...chosen, value]);
    return h("td", {}, h("button", { type: "button", "aria-pressed": on, onclick }, label));
  };
  const rows = columns[0].map((_, row) =>
    h(
      "tr",
      {},
      columns.map((column) => box(column[row])),
    ),
  );
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", {}, text)),
  );
  return [
    h("small", {}, t("prepare.grid", { count: chosen.length })),
    h("table", { class: "learning" }, h("thead", {}, head), h("tbody", {}, rows)),
  ];
}
