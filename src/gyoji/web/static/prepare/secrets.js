/** A handout's secrets, each with its picture beside it. A file has them as two lists. */

import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { fileSlot } from "../stage/upload.js";
import { addButton, entry, group } from "./fields.js";
import { append } from "./lists.js";
import { itemOf, within } from "./slots.js";

/**
 * @param {import("./form.js").Form} form @param {Prep.Field} field
 * @param {Prep.Slot} handout
 */
export function picturedSecrets(form, { key, label, node }, handout) {
  const { item, most } = /** @type {Prep.List} */ (node);
  const [texts, pictures] = [key, "secret_pictures"].map((each) => within(handout, each, []));
  /** @returns {string[]} one for each secret */
  const padded = () => [...texts.get().keys()].map((at) => pictures.get()[at] ?? "");
  /** @param {string[]} all */
  const unlessBlank = (all) => (all.some(Boolean) ? all : []);
  const rows = padded().map((picture, at) => {
    const name = `${label} ${at + 1}`;
    // Both go together, or the next secret would get this one's picture.
    const remove = () => {
      form.mark();
      pictures.set(unlessBlank(padded().toSpliced(at, 1)));
      texts.set(texts.get().toSpliced(at, 1));
      form.draw();
    };
    /** @param {string} file */
    const set = (file) => form.change(pictures, unlessBlank(padded().with(at, file)));
    return h(
      "div",
      { class: "item of-text pictured" },
      entry(form, item, itemOf(texts, at), `${at + 1}`),
      fileSlot(form.service.holder, "picture", t("stage.picture_of", { name }), picture, set),
      iconButton("close", t("prepare.remove", { label: name }), remove),
    );
  });
  const add = addButton(t("prepare.add", { label }), () => append(form, texts, [""]));
  const all = h("div", { class: "row" }, rows, rows.length < (most ?? Infinity) && add);
  return group(texts, label, "whole", all);
}
