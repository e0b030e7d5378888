/** A speaker's colour, portrait and palette. */

import { form, submitButton } from "../fields/form.js";
import { button, fill, h, labelled } from "../lib/dom.js";
import { openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";

const PORTRAIT_PIXELS = 128;
const PLAIN_COLOUR = "#56627a";

/** A small square from the top of the picture, where a standing figure has its face. @param {ImageBitmapSource} file */
export async function portraitOf(file) {
  const picture = await createImageBitmap(file);
  const side = Math.min(picture.width, picture.height);
  const canvas = h("canvas", { width: PORTRAIT_PIXELS, height: PORTRAIT_PIXELS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(
    picture,
    (picture.width - side) / 2,
    0,
    side,
    side,
    0,
    0,
    PORTRAIT_PIXELS,
    PORTRAIT_PIXELS,
  );
  return canvas.toDataURL("image/jpeg", 0.85);
}

/** @param {import("../room/table.js").Table} table @param {string} speaker @param {string} name */
export function openVoice({ view, send }, speaker, name) {
  const voice = { ...view.voices[speaker] };
  const preview = h("div", { class: "row" });
  /** @param {string} [portrait] */
  const setPortrait = (portrait) => {
    voice.portrait = portrait;
    fill(
      preview,
      portrait && [
        h("img", { class: "portrait", src: portrait, alt: name }),
        button(t("voice.remove"), () => setPortrait()),
      ],
    );
  };
  setPortrait(voice.portrait);
  const file = h("input", { type: "file", accept: "image/*" });
  file.onchange = () =>
    file.files?.[0] &&
    portraitOf(file.files[0]).then(setPortrait, () => toast(t("voice.not_a_picture")));
  const colour = h("input", { type: "color", value: voice.colour ?? PLAIN_COLOUR });
  colour.oninput = () => (voice.colour = colour.value);
  const palette = h("textarea", { rows: 8, placeholder: t("voice.example") }, voice.palette);
  const save = async () => {
    if (await send({ type: "dress", speaker, voice: { ...voice, palette: palette.value } }))
      dialog.close();
  };
  const fields = [
    labelled(t("voice.colour"), colour),
    labelled(t("voice.portrait"), file),
    preview,
    labelled(t("voice.palette"), palette),
  ];
  const dialog = openDialog(
    name,
    form(save, { class: "stack" }, fields, h("div", { class: "confirm" }, submitButton(t("save")))),
  );
}
