/** The page's own words, from web/messages/page.toml. */

import { recall } from "./memory.js";

/** A saved replay has no server to ask, so it carries them. */
const carried = document.getElementById("words")?.textContent;

export const lang = carried
  ? document.documentElement.lang
  : (recall("lang") ?? (navigator.language.startsWith("ja") ? "ja" : "en"));
document.documentElement.lang = lang;

/** @type {Record<string, string>} */
const templates = JSON.parse(carried ?? (await (await fetch(`/api/words?lang=${lang}`)).text()));

/** @param {string} key @param {Record<string, string | number | string[]>} values */
export const t = (key, values = {}) =>
  templates[key].replace(/\{(\w+)\}/g, (_, name) => [values[name]].flat().join(templates.comma));
