/** Carries a character's new name to wherever the scenario gives the old one. */

import { folded } from "../lib/input.js";
import { gathered } from "./slots.js";

/** @typedef {(string | number)[]} Path */

/** Tells whether a value is a character's name or a side. @param {Prep.Node} node */
export const namesAFighter = (node) =>
  node.type === "choice" && Boolean(node.own?.startsWith("fighters."));

/**
 * Lists the places in a value that refer to a name.
 * @param {Prep.Node} node @param {any} value @param {string} name @param {Path} path
 * @returns {Path[]}
 */
function references(node, value, name, path = []) {
  if (typeof value === "string") {
    const refers = namesAFighter(node) || path.at(-1) === "side";
    return refers && folded(value) === folded(name) ? [path] : [];
  }
  if (node.type === "either") return references(node.item, value, name, path);
  if (node.type === "list" && Array.isArray(value))
    return value.flatMap((item, at) => references(node.item, item, name, [...path, at]));
  if (node.type !== "struct" || !value) return [];
  return node.fields.flatMap(({ key, node }) => references(node, value[key], name, [...path, key]));
}

/** @param {any} data @param {Path} path @param {unknown} value @returns {any} */
function withValue(data, [key, ...rest], value) {
  const inner = rest.length ? withValue(data[key], rest, value) : value;
  return Array.isArray(data) ? data.with(Number(key), inner) : { ...data, [key]: inner };
}

/**
 * Wraps the slot of the name of a scenario's character, so that its references follow it.
 * They are found once for a run of typing, which may pass through someone else's name.
 * @param {import("./form.js").Form} form @param {Prep.Slot} slot @param {number} at
 * @returns {Prep.Slot}
 */
export const followed = (form, slot, at) => ({
  ...slot,
  set(name) {
    /** @type {{after: Prep.Data, paths: Path[], name: string} | undefined} */
    const run = form.memory.get(slot.place);
    const old = slot.get() || run?.name || "";
    const others = gathered({ all: form.data.fighters.toSpliced(at, 1) }, "all.name");
    const own = old && !others.some((other) => folded(other) === folded(old));
    const found = () => (own ? references(form.service.about.forms.scenario, form.data, old) : []);
    const paths = run?.after === form.data ? run.paths : found();
    const changed = [["fighters", at, "name"], ...(name ? paths : [])];
    form.root.set(changed.reduce((data, path) => withValue(data, path, name), form.data));
    form.memory.set(slot.place, { after: form.data, paths, name: name || old });
  },
});
