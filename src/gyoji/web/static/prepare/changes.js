/** What differs between two versions of a form's contents, in the form's own words. */

import { t } from "../lib/words.js";

const LONGEST_VALUE = 30;

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {any} item */
const nameOf = (item) => (typeof item === "object" ? (item?.name ?? item?.title) : item);

/** Spells a single value, or gives nothing for one that is too large. @param {Prep.Node} node @param {any} value */
function spelt(node, value) {
  if (value === undefined || value === null || value === "") return t("prepare.unset");
  if (typeof value === "boolean") return t(`prepare.${value}`);
  const term = node.type === "choice" && node.options.find((option) => option.value === value);
  const text = term ? term.label : String(value);
  return typeof value === "object" || text.length > LONGEST_VALUE ? undefined : text;
}

/**
 * Pairs items by name. Those that are left were added or removed.
 * @param {Prep.Node} node @param {any[]} before @param {any[]} after @param {string[]} path
 * @returns {string[]}
 */
function inList(node, before, after, path) {
  const what = path.join(" › ");
  /** @param {any} item @param {number} at */
  const named = (item, at) => ({ item, name: spelt(node, nameOf(item) ?? at + 1) ?? `${at + 1}` });
  const gone = before.map(named);
  const lines = after.map(named).flatMap(({ item, name }) => {
    const at = gone.findIndex((old) => old.name === name);
    if (at < 0) return t("prepare.trial.added", { what, name });
    return changes(node, gone.splice(at, 1)[0].item, item, [...path.slice(0, -1), name]);
  });
  return [...lines, ...gone.map(({ name }) => t("prepare.trial.removed", { what, name }))];
}

/**
 * @param {Prep.Node} node @param {any} before @param {any} after @param {string[]} [path] of labels
 * @returns {string[]}
 */
export function changes(node, before, after, path = []) {
  if (same(before, after)) return [];
  if (node.type === "struct")
    return node.fields.flatMap(({ key, label, node, default: usual }) => {
      const title = key === "fighters" ? t("prepare.fighters") : label;
      return changes(node, before?.[key] ?? usual, after?.[key] ?? usual, [...path, title]);
    });
  if (node.type === "list" || node.type === "grid")
    return inList(node.type === "list" ? node.item : node, before ?? [], after ?? [], path);
  const [what, was, now] = [path.join(" › "), spelt(node, before), spelt(node, after)];
  return [was && now ? `${what}: ${was} → ${now}` : t("prepare.trial.rewritten", { what })];
}
