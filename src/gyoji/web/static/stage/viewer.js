/** A picture at its full size. */

import { button, h } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { fileUrl } from "./files.js";

/** @param {string} title @param {string} [picture] @param {string} [text] */
export function openViewer(title, picture, text) {
  const src = fileUrl(picture, false);
  const whole = src && h("img", { class: "whole-picture", src, alt: title });
  openDialog(title, whole, text && h("p", { class: "verbatim" }, text)).classList.add("wide");
}

/** Draws a small picture that opens large. @param {string} title @param {string} [picture] */
export function thumbnail(title, picture) {
  const src = fileUrl(picture, true);
  const marks = { class: "thumbnail", "aria-label": t("stage.enlarge", { title }) };
  const open = () => openViewer(title, picture);
  return src && button(h("img", { src, alt: "", loading: "lazy" }), open, marks);
}
