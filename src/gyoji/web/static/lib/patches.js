/**
 * Widgets come as changes: null stands for what was in that place before.
 * @template T
 * @param {unknown} change
 * @param {T} before
 * @returns {T}
 */
export function patched(change, before) {
  if (change === null || change === undefined) return before;
  if (typeof change !== "object") return /** @type {T} */ (change);
  const old = /** @type {Record<string, unknown> | undefined} */ (before);
  const parts = Object.entries(change).map(([key, part]) => [key, patched(part, old?.[key])]);
  const whole = Array.isArray(change) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
  return /** @type {T} */ (whole);
}
