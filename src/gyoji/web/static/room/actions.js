/** What a button on a card or a note does: uses its control, or opens that control's form. */

import { same } from "../lib/collections.js";
import { openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { controlForm } from "./controls.js";
import { isWriting, openWriting } from "./forms.js";

/**
 * Fills in a field's answer. Of the other choices, only those of its group stay.
 * @param {Wire.Field} field @param {unknown} given @returns {Wire.Field}
 */
function answered(field, given) {
  if (given === undefined) return field;
  const own = field.choices?.find(({ value }) => same(value, given));
  const group = own?.label.group;
  const choices = own && field.choices?.filter((c) => (group ? c.label.group === group : c === own));
  return { ...field, choices: choices ?? field.choices, default: given };
}

/** @param {import("./table.js").Table} table @param {Wire.Action} action */
export async function perform(table, { control: key, values, ready = true }) {
  if (ready) return table.send({ type: "control", key, values });
  if (isWriting(key)) return openWriting(table, key, Object.values(values)[0]);
  const reply = await table.send({ type: "controls" });
  const control = reply?.controls?.find((each) => each.key === key);
  if (!control) return reply && toast(t("controls.none"));
  const fields = control.fields?.map((field) => answered(field, values[field.key]));
  const form = controlForm({ ...control, title: "", fields }, table.send, () => dialog.close());
  const dialog = openDialog(control.title, form);
}
