/** Work in progress stays in this browser, so that a reload loses nothing. */

import { recall, remember } from "../lib/memory.js";
import { confirmed, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @param {string} key */
export const draft = (key) => recall(`draft.${key}`);

/** @param {string} key @param {Prep.Data} data @param {boolean} unsaved */
export function keepDraft(key, data, unsaved = true) {
  try {
    remember(`draft.${key}`, { data, unsaved });
  } catch {
    toast(t("prepare.no_room"));
  }
}

/** Opens an editor on other contents. @param {string} game @param {string} kind @param {Prep.Data | undefined} data */
export async function begin(game, kind, data) {
  const key = `${game}/${kind}`;
  const old = draft(key);
  const name = old?.data.title || old?.data.name || t("prepare.unnamed");
  if (!data) return;
  if (
    old?.unsaved &&
    !(await confirmed(t("prepare.discard"), t("prepare.discard_warning", { name })))
  )
    return;
  keepDraft(key, data, false);
  location.hash = key;
}
