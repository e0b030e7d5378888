/** One piece of the story to read, with the pieces inside it and the GM's buttons. */

import { button, classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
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
export function drawNote({ id, title, text, tags = [], actions, unseen, notes = [] }, act) {
  return h(
    "article",
    { class: classes("story-note", unseen && "private"), "data-note": id },
    h("div", { class: "note-head" }, h("h3", {}, unseen && lock(), title), tags.map(tag)),
    text && h("p", { class: "verbatim" }, text),
    notes.map((inner) => drawNote(inner, act)),
    actionRow(actions, act),
  );
}
