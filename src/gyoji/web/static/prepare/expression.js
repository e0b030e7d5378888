/** The input for an expression: a pick where one word will do, or text with the game's words. */

import { button, classes, fill, h } from "../lib/dom.js";
import { lang, t } from "../lib/words.js";
import { picker, typed } from "./inputs.js";

/** @import { Form } from "./form.js" */

const WRITE = "\n"; // the value of the option that turns a pick into text
const SIGNS = ["+", "-", "×", "÷", "=", "≠", "≦", "≧", "()", "1D6"];
const JOINERS = lang === "ja" ? ["かつ", "または", "でない"] : ["and", "or", "not"];

/** Lists the names that an expression has of its own, in the page's language if it has them so. @param {Prep.Expression} node */
function namesOf({ names }) {
  const own = names.filter((name) => /^[a-z_]+$/.test(name) === (lang === "en"));
  return own.length ? own : names;
}

/** Types a word at the caret. @param {HTMLInputElement} box @param {string} word @param {string} group */
function insert(box, word, group) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  const before = box.value.slice(0, start);
  // After someone, a value of theirs: 相手.生命力
  const joined = group === "theirs" && /[\p{L}\])]$/u.test(before);
  const gap = joined ? "." : /[^\s([.]$/.test(before) ? " " : "";
  box.setRangeText(gap + word + (JOINERS.includes(word) ? " " : ""), start, end, "end");
  const caret = (box.selectionEnd ?? 0) - Number(word.endsWith("()"));
  box.setSelectionRange(caret, caret);
  box.dispatchEvent(new Event("input"));
  // On a phone, focus would cover the words with a keyboard.
  if (matchMedia("(pointer: fine)").matches) box.focus();
}

/** @param {Form} form @param {Prep.Expression} node @param {Prep.Slot} slot @param {HTMLInputElement} box */
function palette(form, node, slot, box) {
  const { groups, terms } = form.service.language;
  const bound = form.verdict.about?.[`${slot.place.replace(/\.?[^.]*$/, "")}#`]?.split(" ") ?? [];
  const all = { names: [...namesOf(node), ...bound], signs: [...SIGNS, ...JOINERS], ...groups };
  /** @param {string} group @param {HTMLElement[]} words */
  const row = (group, words) =>
    words.length > 0 && h("div", {}, h("small", {}, t(`prepare.words.${group}`)), words);
  const families = terms.map(({ label, options }) => {
    const menu = picker(options, undefined, label, (value) => {
      insert(box, `《${value}》`, "terms");
      menu.value = "";
    });
    menu.ariaLabel = label;
    return menu;
  });
  const rows = Object.entries(all).map(([group, words]) =>
    row(
      group,
      words.map((word) => button(word, () => insert(box, word, group))),
    ),
  );
  return h("div", { class: "lexicon" }, rows, row("terms", families));
}

/**
 * @param {Form} form @param {Prep.Expression} node @param {Prep.Slot} slot @param {string} label
 * @param {boolean} required
 */
export function expression(form, node, slot, label, required) {
  const wordsAt = `${slot.place}?`;
  const isOpen = form.open.has(wordsAt);
  const toggle = () => {
    if (!form.open.delete(wordsAt)) form.open.add(wordsAt);
    form.draw();
    form.focus(slot.place, "input, select");
    document.activeElement?.closest(".is-expression.whole")?.scrollIntoView({ block: "center" });
  };
  const isFormula = slot.place.startsWith("formulas.");
  const kinds = classes("datum is-expression", (isOpen || isFormula) && "whole");
  const marks = { class: kinds, "data-place": slot.place };
  const captioned = (/** @type {HTMLElement} */ control) =>
    h("label", { class: "labelled" }, h("span", { class: "caption" }, label), control);

  const word = String(slot.get() ?? "").replace(/^《(.*)》$/, "$1");
  if (!isOpen && node.options.some(({ value }) => !word || value === word)) {
    const options = [...node.options, { value: WRITE, label: t("prepare.words.write") }];
    const blank = !required && (node.blank ?? t("prepare.unset"));
    const chosen = (/** @type {unknown} */ value) =>
      value === WRITE ? toggle() : form.change(slot, value);
    return h("div", marks, captioned(picker(options, word, blank, chosen)));
  }

  const box = /** @type {HTMLInputElement} */ (typed(form, { type: "number", most: null }, slot));
  if (!slot.fallback) box.placeholder = node.blank ?? (isFormula ? t("prepare.words.usual") : box.placeholder);
  box.setSelectionRange(box.value.length, box.value.length);
  const reading = h("small", { class: "reading" });
  form.whenJudged(({ about }) => {
    const said = about?.[slot.place]?.replace("−", "-") === box.value ? "" : about?.[slot.place];
    fill(reading, said);
  });
  const name = t("prepare.words.open", { label });
  const more = { class: "quiet", title: name, "aria-label": name, "aria-expanded": isOpen };
  const opener = button(t("prepare.words.short"), toggle, more);
  const known = t("prepare.words.known", { names: namesOf(node).join(" · ") });
  const help = isOpen ? palette(form, node, slot, box) : node.names.length > 0 && h("small", {}, known);
  return h("div", marks, captioned(box), opener, reading, help);
}
