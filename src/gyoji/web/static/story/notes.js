/** One piece of the story to read, with the pieces inside it and the GM's buttons. */

import { button, classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { thumbnail } from "../stage/viewer.js";
import { tag } from "../widgets/parts.js";

/** @typedef {(action: Wire.Action) => unknown} Act does what a button says. A replay has none */

/** @param {Wire.Action[] | undefined} actions @param {Act} [act] */
export function actionRow(actions = [], act) {
  if (!act || !actions.length) return null;
  const buttons = actions.map((action) =>
    button(action.ready === false ? `${action.label}…` : action.label, () => act(action), {
      "data-action": action.control,
    }),
  );
  return h("div", { class: "actions" }, buttons);
}

const lock = () =>
  h("span", { role: "img", "aria-label": t("talk.private"), title: t("talk.private") }, icon("lock"));

/** @param {Wire.Note} note @param {Act} [act] @returns {HTMLElement} */
export function drawNote(note, act, folded = false) {
  const { id, title, text, tags = [], actions, unseen, notes = [], picture } = note;
  const head = h("div", { class: "note-head" }, h("h3", {}, unseen && lock(), title), tags.map(tag));
  const words = text && h("p", { class: "verbatim" }, text);
  return h(
    "article",
    { class: classes("story-note", unseen && "private"), "data-note": id },
    folded && words ? h("details", {}, h("summary", {}, head), words) : [head, words],
    thumbnail(title, picture),
    notes.map((inner) => drawNote(inner, act)),
    actionRow(actions, act),
  );
}
