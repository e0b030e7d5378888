/** Text to pass on: a box with a button that copies it, and for a link, its QR code. */

import { call } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @param {string} value @param {string} title @param {import("../lib/dom.js").Child} [more] */
export function copyRow(value, title, more) {
  const box = h("input", { readonly: true, value, class: "grow", "aria-label": title });
  const copy = () => {
    box.select();
    // `navigator.clipboard` needs HTTPS, which an address on the Wi-Fi lacks.
    if (document.execCommand("copy")) fill(copier, t("invite.copied"));
  };
  const copier = button(t("invite.copy"), copy, { class: "primary" });
  return h("div", { class: "row" }, box, copier, more);
}

/** @param {string} link @param {string} name */
export function linkRow(link, name) {
  const code = h("div", { class: "qr" });
  const showCode = async () => {
    if (code.firstChild) return fill(code);
    const picture = await (await call("POST", "/api/qr", { body: link }))?.text();
    if (!picture) return;
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    fill(code, h("img", { src, alt: t("invite.qr_of", { name }) }));
  };
  const row = copyRow(link, t("invite.link", { name }), button(t("invite.qr"), showCode));
  return h("div", {}, row, code);
}
