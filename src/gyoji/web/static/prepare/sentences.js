/** A definition's timing and its effects, as sentences whose pieces are inputs. */

import { fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { entry, group, upfrontOf } from "./fields.js";
import { galleryFor } from "./gallery.js";
import { picker } from "./inputs.js";
import { append, moveButtons, removeButton } from "./lists.js";
import { itemOf, within } from "./slots.js";

/** @import { Form } from "./form.js" */
/** @typedef {(string | HTMLElement)[]} Parts */

/** A definition's fields that its sentence holds, besides its effects. */
export const TIMING = ["on", "whose", "when", "uses", "per"];
/** The fields that every effect has. */
const CLAUSES = ["to", "when", "on", "whose", "lasts", "until", "stacks", "bearer"];

/**
 * Splits a template, and puts parts in its placeholders.
 * @param {string} template @param {(name: string) => Parts} parts @returns {Parts}
 */
export const woven = (template, parts) =>
  template.split(/\{(\w+)\}/).flatMap((text, at) => (at % 2 ? parts(text) : text || []));

/** The inputs of one struct's fields, each made once, and which of them are shown. */
class Pieces {
  /** @type {Map<string, HTMLElement>} */
  #made = new Map();

  /**
   * @param {Form} form @param {Prep.Field[]} fields @param {Prep.Slot} slot
   * @param {Record<string, string>} blanks what a field that is left empty means
   */
  constructor(form, fields, slot, blanks) {
    this.form = form;
    this.fields = new Map(fields.map((field) => [field.key, field]));
    this.slot = slot;
    this.blanks = blanks;
  }

  /** Whether a field has been given, or asked for. @param {string} key */
  has = (key) => key in this.slot.get() || this.form.open.has(within(this.slot, key).place);

  /** @param {string} key @param {{removable?: boolean, captioned?: boolean}} how @returns {Parts} */
  of(key, { removable = false, captioned = false } = {}) {
    const { form } = this;
    const field = this.fields.get(key);
    if (!field) return [];
    const { node, label, required } = field;
    const slot = within(this.slot, key, field.default);
    const remove = () => (form.open.delete(slot.place), form.change(slot, undefined));
    const blank = this.blanks[key] ?? (captioned ? t("prepare.unset_short") : `(${label})`);
    const piece =
      this.#made.get(key) ??
      h(
        "div",
        { class: "phrase" },
        entry(form, /** @type {Prep.Node} */ ({ ...node, blank }), slot, label, required),
        removable && iconButton("close", t("prepare.remove", { label }), remove),
      );
    this.#made.set(key, piece);
    piece.classList.toggle("captioned", captioned || node.type === "switch");
    return [piece];
  }

  /** Puts a clause round some parts. @param {string} clause @param {Record<string, Parts>} parts */
  say = (clause, parts) => woven(this.form.service.language.clauses[clause], (name) => parts[name]);

  /** @param {string} key */
  optional = (key) => this.of(key, { removable: true });

  /** @param {boolean} [always] */
  moment(always) {
    const trigger = this.of("on", { removable: !always });
    return this.has("whose") ? this.say("whose", { trigger, whose: this.optional("whose") }) : trigger;
  }

  /** Offers these fields, unless they are there already. @param {string[]} keys @param {string} title */
  menu(keys, title) {
    const absent = keys.flatMap((key) => (this.has(key) ? [] : (this.fields.get(key) ?? [])));
    const options = absent.map(({ key, label }) => ({ value: key, label }));
    const menu = picker(options, undefined, title, (key) => {
      const { place } = within(this.slot, key);
      this.form.open.add(place);
      this.form.draw();
      this.form.focus(place);
    });
    menu.className = "adding";
    menu.ariaLabel = title;
    return options.length > 0 && menu;
  }
}

/** @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot */
function timing(form, node, slot) {
  const blanks = { on: t("prepare.unset"), whose: t("prepare.sentence.own") };
  const pieces = new Pieces(form, node.fields, slot, blanks);
  const { has, say, optional } = pieces;
  const timed = upfrontOf(node, slot.get()).includes("on");
  const limited = has("uses") || has("per");
  const limit = () => ({ uses: optional("uses"), per: has("per") ? optional("per") : [] });
  const clauses = [
    (timed || has("on") || has("whose")) && say("trigger", { moment: pieces.moment(timed) }),
    has("when") && say("condition", { when: optional("when") }),
    limited && say(has("per") ? "uses_per" : "uses", limit()),
  ];
  const offered = TIMING.filter((key) => (key === "on" ? !timed : key !== "per" || limited));
  const menu = pieces.menu(offered, t("prepare.sentence.timing"));
  const lines = clauses.map((parts) => parts && h("div", { class: "sentence" }, parts));
  return h("div", { class: "timing" }, lines, menu);
}

/** Lays out one effect. @param {Pieces} pieces @param {Prep.Verb} verb @param {string} template */
function effectParts(pieces, verb, template) {
  const { has, say, optional } = pieces;
  const own = verb.fields.filter(({ key }) => !CLAUSES.includes(key));
  const unsaid = own.filter(({ key }) => !template.includes(`{${key}}`));
  // A sentence with nothing to fill in is completed by any of them.
  const shown = unsaid.filter((f) => f.required || has(f.key) || unsaid.length === own.length);
  const extras = [...(has("to") && !template.includes("{to}") ? ["to"] : []), ...shown.map((f) => f.key)];
  let what = woven(template, (key) => pieces.of(key));
  what.push(...extras.flatMap((key) => pieces.of(key, { captioned: true })));
  if (has("when")) what = say("if_then", { when: optional("when"), what });
  if (has("on") || has("whose")) what = say("at", { moment: pieces.moment(), what });
  if (has("bearer")) what = say("borne", { bearer: optional("bearer"), what });
  for (const key of ["lasts", "until"]) if (has(key)) what = say(key, { time: optional(key), what });
  if (has("stacks")) what = say("stacks", { stacks: optional("stacks"), what });

  const lasting = has("lasts") || has("until");
  /** @type {Record<string, boolean>} */
  const applies = {
    to: !template.includes("{to}"),
    whose: has("on"),
    until: verb.stands || has("on"),
    stacks: lasting,
    bearer: lasting,
  };
  const others = unsaid.filter((field) => !shown.includes(field)).map(({ key }) => key);
  const offered = [...others, ...CLAUSES.filter((key) => applies[key] ?? true)];
  return [...what, pieces.menu(offered, t("prepare.sentence.more"))];
}

/** @param {Form} form @param {Prep.Effect} node @param {Prep.Slot} slot */
export function effect(form, node, slot) {
  const verbs = form.service.language.verbs[node.verbs];
  const verb = verbs.find(({ value }) => value === slot.get().do);
  const line = h("div", { class: "sentence" }, !verb && String(slot.get().do));
  if (verb) {
    const blanks = { to: verb.nobody, whose: t("prepare.sentence.own") };
    const pieces = new Pieces(form, verb.fields, slot, blanks);
    /** @type {string | undefined} */
    let drawn;
    // Which sentence fits depends on the values, and only the game knows how.
    const layOut = (/** @type {Prep.Verdict} */ { about }) => {
      const template = about?.[`${slot.place}/${verb.value}`] ?? drawn ?? verb.sentence;
      const typing = document.activeElement?.closest(".captioned input, .captioned select");
      if (template === drawn || (typing && line.contains(typing))) return;
      fill(line, effectParts(pieces, verb, (drawn = template)));
    };
    layOut(form.verdict);
    form.whenJudged(layOut);
  }
  const title = h("span", { class: "caption" }, verb?.label);
  return h("div", { class: "record effect", "data-place": slot.place }, title, line);
}

/**
 * Draws a list of effects.
 * @param {Form} form @param {Prep.Effect} node @param {Prep.Slot} slot @param {string} label
 * @param {boolean} room whether another may be added @param {import("../lib/dom.js").Child} [tools]
 */
export function effects(form, node, slot, label, room, tools) {
  const verbs = form.service.language.verbs[node.verbs];
  const items = [...(slot.get() ?? []).keys()].map((at, _, all) =>
    h(
      "div",
      { class: "item" },
      effect(form, node, itemOf(slot, at)),
      all.length > 1 && moveButtons(form, slot, at, `${label} ${at + 1}`),
      removeButton(form, slot, at, `${label} ${at + 1}`),
    ),
  );
  const title = t("prepare.add", { label });
  const adder = picker(verbs, undefined, `＋ ${title}`, (tag) => append(form, slot, [{ do: tag }]));
  adder.className = "adding";
  adder.ariaLabel = title;
  return [...items, h("div", { class: "row" }, room && adder, tools)];
}

/**
 * Says how `struct` draws a definition: its header as fields, and the rest as sentences.
 * @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot @param {string[]} [upfront]
 * @returns {Parameters<typeof import("./fields.js").struct>[3] & {}}
 */
export function asSentences(form, node, slot, upfront) {
  const value = slot.get();
  const header = upfrontOf(node, value).filter((key) => key !== "effects");
  const learned = value.learn?.length ? ["learn", "chosen"] : [];
  const { label, node: listed } = /** @type {Prep.Field} */ (
    node.fields.find(({ key }) => key === "effects")
  );
  const { item, most } = /** @type {Prep.List & {item: Prep.Effect}} */ (listed);
  /** @param {Prep.Slot} list */
  const body = (list) => {
    const { offers, opener } = galleryFor(form, node, slot);
    const room = list.get().length < (most ?? Infinity);
    const sentences = effects(form, item, list, label, room, opener);
    return group(list, label, "whole", [offers, timing(form, node, slot), ...sentences]);
  };
  return {
    upfront: upfront ?? [...header, ...learned, "effects"],
    omit: [...TIMING, ...(learned.length || value.chosen ? [] : ["chosen"])],
    drawn: { effects: body },
  };
}
