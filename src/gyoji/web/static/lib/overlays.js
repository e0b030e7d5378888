/** Dialogs and passing notices. */

import { button, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { t } from "./words.js";

const TOAST_MS = 7000;

/** @param {string} title @param {import("./dom.js").Child[]} content */
export function openDialog(title, ...content) {
  const close = iconButton("close", t("close"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before an act that cannot be undone. @param {string} act @param {string} warning */
export function confirmed(act, warning) {
  return new Promise((resolve) => {
    const yes = button(act, () => dialog.close("yes"), { class: "danger" });
    const no = button(t("cancel"), () => dialog.close());
    const dialog = openDialog(act, h("p", {}, warning), h("div", { class: "row end" }, no, yes));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const notice = h("p", { class: "toast", role: "alert" }, text);
  notice.onclick = () => notice.remove();
  showOnTop(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** Whatever is outside an open dialog lies beneath it. @param {Element} notice */
export function showOnTop(notice) {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notice);
}
