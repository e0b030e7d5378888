/** The server's HTTP routes. */

import { h } from "./dom.js";
import { showOnTop, toast } from "./overlays.js";
import { lang, t } from "./words.js";

const MOST_MIB = 320;

/**
 * Calls a route. If that fails, it says why and gives nothing.
 * @param {string} method @param {string} path
 * @param {{bearer?: string, query?: Record<string, string>, body?: BodyInit,
 *   failed?: (why: string, status?: number) => void}} options
 */
export async function call(method, path, { bearer, query, body, failed = toast } = {}) {
  const url = `${path}?${new URLSearchParams({ lang, ...query })}`;
  const headers = bearer ? { Authorization: `Bearer ${encodeURIComponent(bearer)}` } : undefined;
  if (body instanceof File && body.size > MOST_MIB << 20)
    return void failed(t("stage.too_large", { most: MOST_MIB }));
  const response = await (body instanceof File && body.size > 1 << 20
    ? sendShowingProgress(method, url, headers, body)
    : fetch(url, { method, headers, body }).catch(() => undefined));
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => undefined);
  failed(refusal?.text ?? t("unreachable"), response?.status);
  return undefined;
}

/**
 * Sends a large file. The bar fills as it goes, and then runs until the server has read it.
 * @param {string} method @param {string} url @param {Record<string, string> | undefined} headers
 * @param {File} file
 */
async function sendShowingProgress(method, url, headers, file) {
  const label = t("stage.sending", { name: file.name });
  const bar = h("progress", { "aria-label": label });
  const notice = h("p", { class: "toast", role: "status" }, label, " ", bar);
  showOnTop(notice);
  const request = new XMLHttpRequest();
  request.open(method, url);
  for (const [name, value] of Object.entries(headers ?? {})) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded }) => (bar.value = loaded / file.size);
  request.upload.onload = () => bar.removeAttribute("value");
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(file);
  });
  notice.remove();
  return request.status ? new Response(request.response, { status: request.status }) : undefined;
}

/** @param {string} room @param {string} token */
export const roomPath = (room, token) => `/room/${room}#${token}`;
