/** Pieces that several widgets share. */

import { classes, h } from "../lib/dom.js";
import { toast } from "../lib/overlays.js";

/** @param {Wire.Tone} [tone] */
export const toneClass = (tone = "plain") => `tone-${tone}`;

/** Shows the hints of some tags, since a touch screen has no hover. @param {Wire.Tag[]} tags */
export function showHints(tags) {
  const lines = tags.flatMap(({ label, hint }) => (hint ? `${label}: ${hint}` : []));
  if (lines.length) toast(lines.join("\n"));
}

/** Draws a tag. A tap shows its hint. @param {Wire.Tag} tag */
export function tag({ label, tone, hint }) {
  const hinted = hint ? { title: hint, onclick: () => showHints([{ label, hint }]) } : {};
  return h("span", { class: classes("tag", toneClass(tone)), ...hinted }, label);
}

/** @param {Wire.Tag[]} tags */
export const tagRow = (tags = []) => tags.length > 0 && h("div", { class: "tags" }, tags.map(tag));

/** @param {string} kind @param {string} title @param {import("../lib/dom.js").Child[]} content */
export const panel = (kind, title, ...content) =>
  h("section", { class: `panel ${kind}` }, title && h("h2", {}, title), ...content);
