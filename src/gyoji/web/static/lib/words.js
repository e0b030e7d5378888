/** The page's own words, from web/messages/page.toml. */

import { recall } from "./memory.js";

export const lang = recall("lang") ?? (navigator.language.startsWith("ja") ? "ja" : "en");
document.documentElement.lang = lang;

/** @type {Record<string, string>} */
const templates = await (await fetch(`/api/words?lang=${lang}`)).json();

/** @param {string} key @param {Record<string, string | number | string[]>} values */
export const t = (key, values = {}) =>
  templates[key].replace(/\{(\w+)\}/g, (_, name) => [values[name]].flat().join(templates.comma));
