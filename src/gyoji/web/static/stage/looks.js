/** The fields for a speaker's portrait and faces, at the table and in the forms. */

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { captioned, filePicker, fileSlot, upload } from "./upload.js";

const MOST_FACES = 50;
const MOST_LABEL_CHARACTERS = 64;

/**
 * @param {import("./upload.js").Holder} holder @param {Wire.Voice} voice
 * @param {(looks: Pick<Wire.Voice, "portrait" | "faces">) => unknown} changed
 */
export function looksFields(holder, voice, changed) {
  let { portrait } = voice;
  let faces = (voice.faces ?? []).map((face) => ({ ...face }));
  const node = h("div", { class: "looks" });
  const tell = () => {
    const named = faces.map((face, at) => ({ ...face, label: face.label.trim() || `${at}` }));
    changed({ portrait, faces: named });
  };

  /** @param {Wire.Face} face */
  function drawFace(face) {
    const name = t("voice.label");
    const label = h("input", { value: face.label, maxlength: MOST_LABEL_CHARACTERS, "aria-label": name });
    label.oninput = () => ((face.label = label.value), tell());
    const slot = fileSlot(holder, "picture", face.label, face.picture, (picture) => {
      face.picture = picture;
      if (!picture) faces = faces.filter((other) => other !== face);
      draw();
      tell();
    });
    return h("li", {}, slot, h("label", {}, "@", label));
  }

  /** @param {File[]} files each is labelled with its file's name */
  async function addFaces(files) {
    for (const file of files.slice(0, MOST_FACES - faces.length)) {
      const stored = await upload(holder, file, node, "picture");
      if (!stored) continue;
      faces.push({ label: stored.name, picture: stored.key });
      portrait ||= stored.key;
      draw();
      tell();
    }
  }

  function draw() {
    const title = t("voice.portrait");
    const own = fileSlot(holder, "picture", title, portrait, (key) => ((portrait = key), tell()));
    const list = h("ul", { class: "faces" }, faces.map(drawFace));
    const adder = filePicker(t("voice.add_faces"), "picture", addFaces);
    fill(node, captioned(title, own), captioned(t("voice.faces"), [list, adder]));
  }
  draw();
  return node;
}
