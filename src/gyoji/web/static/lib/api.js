/** The server's HTTP routes. */

import { toast } from "./overlays.js";
import { lang, t } from "./words.js";

/**
 * Calls a route. If that fails, it says why and gives nothing.
 * @param {string} method @param {string} path
 * @param {{bearer?: string, query?: Record<string, string>, body?: BodyInit,
 *   failed?: (why: string) => void}} options
 */
export async function call(method, path, { bearer, query, body, failed = toast } = {}) {
  const url = `${path}?${new URLSearchParams({ lang, ...query })}`;
  const headers = bearer ? { Authorization: `Bearer ${encodeURIComponent(bearer)}` } : undefined;
  const response = await fetch(url, { method, headers, body }).catch(() => undefined);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => undefined);
  failed(refusal?.text ?? t("unreachable"));
  return undefined;
}

/** @param {string} room @param {string} token */
export const roomPath = (room, token) => `/room/${room}#${token}`;
