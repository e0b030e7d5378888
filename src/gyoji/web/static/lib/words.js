/** The page's own words, from web/messages/page.toml. */

import { recall } from "./memory.js";

/** By language. A saved replay has only its own. @type {Record<string, Record<string, string>>} */
const carried = JSON.parse(document.getElementById("words")?.textContent ?? "");

export const lang =
  Object.keys(carried).length > 1
    ? (recall("lang") ?? (navigator.language.startsWith("ja") ? "ja" : "en"))
    : document.documentElement.lang;
document.documentElement.lang = lang;

const templates = carried[lang];

/** @param {string} key @param {Record<string, string | number | string[]>} values */
export const t = (key, values = {}) =>
  templates[key].replace(/\{(\w+)\}/g, (_, name) => [values[name]].flat().join(templates.comma));
