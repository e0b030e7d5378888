/** Taking a picture or a sound from the user, by picker, drop or paste, and sending it. */

import { button, classes, fill, h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { toast } from "../lib/overlays.js";
import { lang, t } from "../lib/words.js";
import { fileUrl } from "./files.js";

/** @typedef {"picture" | "sound"} Kind */
/** @typedef {{key: string, kind: Kind, name: string, width: number, height: number}} Stored */
/** @typedef {{room?: string, token: string}} Holder a room or, with none, the host's drafts */

const MOST_MIB = 32;
const MOST_NAME_CHARACTERS = 64;
const ACCEPTED = {
  picture: "image/png,image/jpeg,image/webp,image/gif,image/avif",
  sound: "audio/*,.mp3,.ogg,.m4a,.wav",
};

/**
 * Sends a file, showing how far it has got. If that fails, it says why and gives nothing.
 * @param {Holder} holder @param {File} file @param {Element} where holds the progress bar
 * @param {Kind} [wanted] @returns {Promise<Stored | undefined>}
 */
export async function upload({ room, token }, file, where, wanted) {
  const fail = (/** @type {string} */ why) => void toast(`${file.name}: ${why}`);
  if (file.size > MOST_MIB << 20) return fail(t("stage.too_large", { most: MOST_MIB }));
  const bar = h("progress", { "aria-label": t("stage.sending", { name: file.name }) });
  where.append(bar);
  // Only this older interface tells of an upload's progress.
  const request = new XMLHttpRequest();
  request.open("POST", `/api${room ? `/rooms/${room}` : ""}/files?lang=${lang}`);
  request.setRequestHeader("Authorization", `Bearer ${encodeURIComponent(token)}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / (total || 1));
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(file);
  });
  bar.remove();
  if (request.status !== 200) return fail(request.response?.text ?? t("unreachable"));
  const kind = request.response.width ? "picture" : "sound";
  if (wanted && kind !== wanted) return fail(t(`stage.wanted.${wanted}`));
  const name = file.name.replace(/(?<=.)\.\w+$/, "").slice(0, MOST_NAME_CHARACTERS);
  return { ...request.response, kind, name };
}

/** Office programs copy text with a picture of it, and the text is what is meant. @param {ClipboardEvent} event */
const isTyping = ({ target, clipboardData }) =>
  target instanceof Element &&
  target.matches("input, textarea") &&
  Boolean(clipboardData?.getData("text/plain"));

/**
 * Lets files be dropped on an element, or pasted while it has the focus.
 * @template {HTMLElement} E
 * @param {E} element @param {(files: File[]) => unknown} take
 */
export function takesFiles(element, take) {
  /** @param {Event} event @param {DataTransfer | null} data */
  const receive = (event, data) => {
    element.classList.remove("dropping");
    if (!data?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    take([...data.files]);
  };
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return;
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  element.addEventListener("paste", (event) => isTyping(event) || receive(event, event.clipboardData));
  return element;
}

/**
 * Draws a button that takes files in any of the three ways.
 * @param {string} label @param {Kind} kind @param {(files: File[]) => unknown} take
 * @param {import("../lib/dom.js").Child} [face] what it shows, if not its label
 */
export function filePicker(label, kind, take, face, multiple = !face) {
  const input = h("input", { type: "file", hidden: true, accept: ACCEPTED[kind], multiple });
  input.onchange = () => {
    take([...(input.files ?? [])]);
    input.value = ""; // or the same file again would not count as a change
  };
  const inside = face ? [h("span", { class: "unseen" }, label), face].flat() : [icon("plus"), label];
  const opener = button(inside, () => input.click(), { title: t("stage.drop_hint") });
  // So that a paste goes to the one that is pointed at, unless the user is typing.
  opener.onpointerenter = () =>
    document.activeElement?.matches("input, textarea, select") || opener.focus({ preventScroll: true });
  return takesFiles(h("span", { class: "file-picker" }, opener, input), take);
}

/**
 * Draws the place for one picture or sound, with what is in it now.
 * @param {Holder} holder @param {Kind} kind @param {string} label @param {string | undefined} file
 * @param {(key: string, stored?: Stored) => unknown} changed
 */
export function fileSlot(holder, kind, label, file, changed) {
  const node = h("div", { class: classes("file-slot", `is-${kind}`) });
  /** @param {string} key @param {Stored} [stored] */
  const set = (key, stored) => (draw(key), changed(key, stored));
  /** @param {File[]} files */
  const take = async ([first]) => {
    const stored = first && (await upload(holder, first, node, kind));
    if (stored) set(stored.key, stored);
  };
  /** @param {string} [key] */
  function draw(key) {
    const src = fileUrl(key, true);
    const blank = [icon(kind), h("small", {}, key ? t("stage.missing", { name: key }) : t("stage.choose"))];
    const face = !src ? blank : kind === "picture" ? h("img", { src, alt: "" }) : icon(kind);
    fill(
      node,
      filePicker(label, kind, take, face),
      src && kind === "sound" && h("audio", { src, controls: true, preload: "none" }),
      key && iconButton("trash", t("stage.remove", { label }), () => set("")),
    );
  }
  draw(file);
  return node;
}

/** @param {string} caption @param {import("../lib/dom.js").Child} inside */
export const captioned = (caption, inside) =>
  h("div", { class: "labelled" }, h("span", {}, caption), inside);
