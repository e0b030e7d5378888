/** A speaker's colour, portrait, faces and palette. */

import { form, submitButton } from "../fields/form.js";
import { h, labelled } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { looksFields } from "../stage/looks.js";

const PLAIN_COLOUR = "#56627a";

/** @param {import("../room/table.js").Table} table @param {string} speaker @param {string} name */
export function openVoice(table, speaker, name) {
  const voice = { ...table.view.voices[speaker] };
  const colour = h("input", { type: "color", value: voice.colour ?? PLAIN_COLOUR });
  colour.oninput = () => (voice.colour = colour.value);
  const palette = h("textarea", { rows: 6, placeholder: t("voice.example") }, voice.palette);
  const save = async () => {
    if (await table.send({ type: "dress", speaker, voice: { ...voice, palette: palette.value } }))
      dialog.close();
  };
  const fields = [
    looksFields(table, voice, (looks) => Object.assign(voice, looks)),
    labelled(t("voice.colour"), colour),
    labelled(t("voice.palette"), palette),
  ];
  const dialog = openDialog(
    name,
    form(save, { class: "stack" }, fields, h("div", { class: "confirm" }, submitButton(t("save")))),
  );
}
