/** A cut-in: it crosses the screen, takes no click, and goes by itself. */

import { classes, h } from "../lib/dom.js";
import { fileUrl } from "./files.js";

const SHOWN_MS = 3200;

/** With no picture, it is a band with its name and the face of whoever set it off. @param {Wire.Line} line */
export async function showCutIn({ cut_in, portrait }) {
  if (!cut_in || (cut_in.sound && !cut_in.picture)) return;
  const own = fileUrl(cut_in.picture);
  const src = own ?? fileUrl(portrait);
  const picture = src && h("img", { src, alt: "" });
  if (picture) await picture.decode().catch(() => {});
  const band = h("div", {}, picture, h("p", {}, cut_in.name));
  const node = h("div", { class: classes("cut-in", own && "pictured"), "aria-hidden": true }, band);
  document.querySelector(".cut-in")?.remove();
  document.body.append(node);
  setTimeout(() => node.remove(), SHOWN_MS);
}
