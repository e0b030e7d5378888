/**
 * Keeps work in progress in this browser. Each tab edits a copy of its own, which outlasts a
 * reload. While that is unsaved it is also stored for every tab, and outlasts this one.
 */

import { forget, recall, remember, remembered } from "../lib/memory.js";
import { toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @typedef {{id: `draft.${string}`, data: Prep.Data}} Draft */

/** Lists the unsaved drafts of a form, oldest first. @param {string} form @returns {Draft[]} */
export const unsavedDrafts = (form) =>
  /** @type {Draft["id"][]} */ (remembered())
    .filter((id) => id.split("#")[0] === `draft.${form}`)
    .sort()
    .flatMap((id) => {
      const stored = recall(id);
      return stored?.unsaved ? { id, data: stored.data } : [];
    });

/** @param {string} form @returns {Draft["id"]} */
const newId = (form) => `draft.${form}#${Date.now()}-${Math.random()}`;

/** @param {string} form @returns {Draft | null} */
const tabsDraft = (form) => JSON.parse(sessionStorage.getItem(form) ?? "null");

/** Makes a draft the one that this tab edits. @param {string} form @param {Draft} chosen */
const edit = (form, chosen) => sessionStorage.setItem(form, JSON.stringify(chosen));

/** Gives the contents that this tab edits, or else takes up the newest draft. @param {string} form */
export function draft(form) {
  const found = tabsDraft(form) ?? unsavedDrafts(form).at(-1);
  if (found) edit(form, found);
  return found?.data;
}

/** Stores a change. If another tab has changed the same draft, both are kept. @param {string} form @param {Prep.Data} data */
export function keepDraft(form, data, unsaved = true) {
  const before = tabsDraft(form);
  const untouched = before && JSON.stringify(recall(before.id)?.data) === JSON.stringify(before.data);
  const id = untouched ? before.id : newId(form);
  try {
    if (unsaved) remember(id, { data, unsaved });
    else forget(id);
    edit(form, { id, data });
  } catch {
    toast(t("prepare.no_room"));
  }
}

/** Forgets this tab's draft, once it has been used. @param {string} form @param {Prep.Data} data */
export function finishDraft(form, data) {
  keepDraft(form, data, false);
  sessionStorage.removeItem(form);
}

/** Deletes a draft. @param {string} form @param {Draft["id"]} id */
export function discardDraft(form, id) {
  forget(id);
  if (tabsDraft(form)?.id === id) sessionStorage.removeItem(form);
}

/** Opens an editor on the contents. @param {string} form @param {Prep.Data | undefined} data */
export function begin(form, data, id = newId(form)) {
  if (!data) return;
  edit(form, { id, data });
  location.hash = form;
}
