/** The gallery of patterns: search, pick, give a name and fill in the blanks. */

import { button, fill, h, labelled } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { addButton, upfrontOf } from "./fields.js";
import { numberIn, picker } from "./inputs.js";
import { TIMING, woven } from "./sentences.js";
import { atPath } from "./slots.js";

/** @import { Form } from "./form.js" */
/** @import { Service } from "./service.js" */
/** @typedef {{name?: string, text?: string, picked?: Prep.Pattern}} Start */

const SEARCH_DELAY_MS = 150;
const MOST_OFFERS = 3;

/** @param {Service} service @param {Prep.Listed} listed @param {string} text */
async function nearest(service, { path, patterns }, text) {
  /** @type {Prep.Pattern[] | undefined} */
  const found = await service.ask("POST", `/patterns/${path}`, { body: { text } });
  return found?.filter(({ id }) => patterns.includes(id)) ?? [];
}

/** @param {Prep.Pattern[]} patterns @param {(pattern: Prep.Pattern) => void} pick */
function choices(patterns, pick) {
  const lines = patterns.map((pattern) => {
    const words = woven(pattern.sentence, (name) => {
      const { value, options } = pattern.blanks[name];
      return [h("mark", {}, options.find((each) => each.value === value)?.label ?? String(value))];
    });
    return h("li", {}, button(h("span", {}, words), () => pick(pattern)));
  });
  return h("ul", { class: "patterns" }, lines);
}

/**
 * Draws a pattern's blanks as inputs, which write into `values`.
 * @param {Prep.Pattern} pattern @param {Prep.Data} values
 */
function blanksOf({ sentence, blanks }, values) {
  let count = 0;
  const parts = woven(sentence, (name) => {
    const { value, options } = blanks[name];
    const set = (/** @type {unknown} */ given) => (values[name] = given ?? "");
    set(value);
    const box = h("input", { value: String(value), required: true, autocomplete: "off" });
    box.oninput = () => set(numberIn(box.value));
    const control = options.length ? picker(options, value, false, set) : box;
    control.ariaLabel = t("prepare.gallery.blank", { number: ++count });
    return [control];
  });
  return h("p", { class: "blanks" }, parts);
}

/**
 * @param {Service} service @param {Prep.Listed} listed
 * @param {(definition: Prep.Data) => unknown} take @param {Start} start
 */
function openGallery(service, listed, take, { name = "", text = "", picked } = {}) {
  const body = h("div", { class: "stack" });
  const dialog = openDialog(t("prepare.gallery.title"), text && h("blockquote", {}, text), body);
  dialog.classList.add("gallery");
  const query = h("input", { type: "search", placeholder: t("prepare.gallery.example") });
  const naming = h("input", { value: name, required: true, maxlength: 64, autocomplete: "off" });
  const results = h("div", { class: "stack", "aria-live": "polite" });
  let timer = 0;

  async function search() {
    const asked = query.value;
    const found = await nearest(service, listed, asked || text);
    const none = !found.length && h("p", { class: "notice" }, t("prepare.gallery.none"));
    const shown = none ? await nearest(service, listed, "") : found;
    if (asked === query.value) fill(results, none, choices(shown, complete));
  }
  query.oninput = () => (clearTimeout(timer), (timer = setTimeout(search, SEARCH_DELAY_MS)));

  function browse() {
    fill(body, labelled(t("prepare.gallery.search"), query), results);
    query.focus();
    search();
  }

  /** @param {Prep.Pattern} pattern */
  function complete(pattern) {
    const values = {};
    const trouble = h("p", { class: "fault", role: "alert" });
    const go = h("button", { class: "primary" }, t("prepare.gallery.take"));
    /** @param {Event} event */
    async function onsubmit(event) {
      event.preventDefault();
      go.disabled = true;
      const body = { id: pattern.id, name: naming.value, values };
      const reply = await service.ask("POST", `/patterns/${listed.path}/filled`, { body });
      go.disabled = false;
      if (!reply?.definition) return fill(trouble, reply?.fault);
      dialog.close();
      take(reply.definition);
    }
    const acts = h("div", { class: "row end" }, button(t("prepare.gallery.back"), browse), go);
    const fields = [labelled(t("prepare.gallery.name"), naming), blanksOf(pattern, values)];
    fill(body, h("form", { class: "stack", onsubmit }, fields, trouble, acts));
    const first = /** @type {HTMLElement | null} */ (body.querySelector(".blanks > *"));
    (naming.value ? (first ?? go) : naming).focus();
  }

  if (picked) complete(picked);
  else browse();
}

/**
 * Makes the button that adds a definition from the gallery, if the game has patterns for it.
 * @param {Service} service @param {Prep.Listed | null | undefined} listed
 * @param {(definition: Prep.Data) => unknown} take
 */
export const galleryButton = (service, listed, take) =>
  listed?.patterns.length
    ? addButton(t("prepare.gallery.add"), () => openGallery(service, listed, take))
    : undefined;

/**
 * Gives the way to add a definition to a list of names. It goes into the form's own list of such
 * definitions, so there is none if the form has no such list.
 * @param {Form} form @param {Prep.Choice} node @param {Prep.Slot} names
 */
export function definingFor(form, { list: listed }, names) {
  const slot = listed && form.holds(listed.path) && atPath(form.root, listed.path);
  if (!slot) return undefined;
  return (/** @type {Prep.Data[]} */ definitions) => {
    const added = definitions.map(({ name }) => name);
    form.mark();
    names.set([...new Set([...(names.get() ?? []), ...added])]);
    const kept = (slot.get() ?? []).filter((/** @type {any} */ { name }) => !added.includes(name));
    slot.set([...kept, ...definitions]);
    form.reveal(`${slot.place}[${kept.length + 1}]`);
  };
}

/**
 * Makes the button that fills a field of one name from the gallery, if there are patterns for it.
 * @param {Form} form @param {Prep.Choice} node @param {Prep.Slot} name
 */
export function definingOne(form, node, name) {
  const define = definingFor(form, node, { ...name, get: () => [], set: ([one]) => name.set(one) });
  return define && galleryButton(form.service, node.list, (made) => define([made]));
}

/**
 * Gives a definition the timing and effects of another, and the parts of its header that it lacks.
 * What came with a text is a sheet's own, where an empty cost means none, and stays as it is.
 * @param {Prep.Struct} node @param {Prep.Data} old @param {Prep.Data} made
 */
function rewritten(node, old, made) {
  const patterns = ["name", ...TIMING, "effects", "learn", "chosen", node.by];
  const header = old.text ? upfrontOf(node, made).filter((key) => !patterns.includes(key)) : [];
  /** @param {Prep.Data} data @param {(string | undefined)[]} keys */
  const without = (data, keys) => Object.entries(data).filter(([key]) => !keys.includes(key));
  return Object.fromEntries([...without(made, header), ...without(old, patterns)]);
}

/**
 * Makes a definition's way into the gallery and, if it has only a text, the patterns nearest to it.
 * @param {Form} form @param {Prep.Struct} node @param {Prep.Slot} slot
 */
export function galleryFor(form, node, slot) {
  const { list: listed } = node;
  if (!listed?.patterns.length) return {};
  const { text, effects } = slot.get();
  /** @param {Prep.Pattern} [picked] */
  const open = (picked) => {
    const take = (/** @type {Prep.Data} */ made) =>
      form.change(slot, rewritten(node, slot.get(), made));
    openGallery(form.service, listed, take, { ...slot.get(), picked });
  };
  const title = t(effects?.length ? "prepare.gallery.again" : "prepare.gallery.pick");
  const opener = button(title, () => open());
  if (!text || effects?.length) return { opener };

  const offers = h("div", { class: "notice offers" }, t("prepare.gallery.nearest"));
  const asked = `${listed.path} ${text}`;
  if (!form.memory.has(asked)) form.memory.set(asked, nearest(form.service, listed, text));
  form.memory.get(asked).then((/** @type {Prep.Pattern[]} */ found) => {
    if (found.length) offers.append(choices(found.slice(0, MOST_OFFERS), open));
    else offers.remove();
  });
  return { opener, offers };
}
