/** Places in a form's contents. Setting one makes new contents, so the old can be gone back to. */

/** An empty or default value is left out. @param {Prep.Slot} parent @param {string} key @param {any} [fallback] @returns {Prep.Slot} */
export const within = (parent, key, fallback) => ({
  place: parent.place ? `${parent.place}.${key}` : key,
  parent,
  fallback,
  get: () => parent.get()?.[key] ?? fallback ?? undefined,
  set(value) {
    const next = { ...parent.get(), [key]: value };
    if (value === undefined || JSON.stringify(value) === JSON.stringify(fallback)) delete next[key];
    parent.set(next);
  },
});

/** Finds the slot at a path such as "book.parts". @param {Prep.Slot} root @param {string} path */
export const atPath = (root, path) => path.split(".").reduce((slot, key) => within(slot, key), root);

/** @param {Prep.Slot} list @param {number} at @returns {Prep.Slot} */
export const itemOf = (list, at) => ({
  place: `${list.place}[${at + 1}]`,
  get: () => list.get()?.[at],
  set: (value) => list.set(list.get().with(at, value ?? "")),
});

/**
 * Collects everything at a path such as "fighters.name", through lists.
 * @param {any} data @param {string} path @returns {any[]}
 */
export const gathered = (data, path) =>
  path ? path.split(".").reduce((all, key) => all.flatMap((one) => one?.[key] ?? []), [data]) : [];

/** Lists a place and all that hold it, innermost first. @param {string} place */
export function lineage(place) {
  const ends = [...place.matchAll(/[.[]|$/g)].map((found) => found.index);
  return ends.map((end) => place.slice(0, end)).reverse();
}
