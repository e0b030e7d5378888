/** A server that several GMs share: the host's view of them, and each one's own allowance. */

import { call } from "../lib/api.js";
import { button, fill, h, labelled } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { recall, remember } from "../lib/memory.js";
import { confirmed, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { copyRow } from "../room/links.js";
import { aboutRoom, removeRoom } from "./rooms.js";

/** @param {string} method @param {string} path @param {Record<string, string>} [query] */
const ask = async (method, path, query) =>
  (await call(method, path, { bearer: recall("hostKey"), query }))?.json();

/** @param {number} bytes */
const mib = (bytes) => (bytes / 2 ** 20).toFixed(1);

/** @param {Wire.Gm} gm @param {number} rooms */
const usage = ({ most_rooms, most_mib, bytes }, rooms) =>
  t("gms.usage", { rooms, most_rooms, mib: mib(bytes), most_mib });

/** @param {string} hint @param {string} key @param {string} [origin] */
function showLink(hint, key, origin = location.origin) {
  openDialog(t("gms.link"), h("p", {}, hint), copyRow(`${origin}/#key=${key}`, t("gms.link")));
}

/** @param {{key: string} | undefined} made @param {string} name */
async function showNewLink(made, name) {
  if (!made) return;
  const shared = (await ask("GET", "/api/tunnel"))?.address;
  const here = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  showLink(t("gms.send", { name }), made.key, shared || (here && recall("address")) || undefined);
}

/** @param {Wire.Gm & {rooms: Wire.Room[]}} gm @param {() => void} changed */
function gmRow(gm, changed) {
  const name = gm.name || t("gms.guest", { id: gm.id });
  async function rekey() {
    if (await confirmed(t("gms.rekey"), t("gms.rekey_warning", { name })))
      await showNewLink(await ask("POST", `/api/gms/${gm.id}/key`), name);
  }
  async function remove() {
    if (await confirmed(t("gms.remove"), t("gms.remove_warning", { name })))
      await ask("DELETE", `/api/gms/${gm.id}`).then(changed);
  }
  const rooms = gm.rooms.map((room) =>
    h(
      "li",
      {},
      aboutRoom(room),
      iconButton("trash", t("lobby.delete"), () => removeRoom(room).then(changed)),
    ),
  );
  const about = h("p", { class: "muted" }, usage(gm, rooms.length));
  return h(
    "li",
    { "data-gm": gm.id },
    h("div", { class: "grow" }, h("strong", {}, name), about),
    button(t("gms.rekey"), rekey),
    button(t("gms.remove"), remove),
    rooms.length > 0 && h("ul", {}, rooms),
  );
}

/** For the host: every GM with what they store, and a way to add one. */
export function gmList() {
  const list = h("div");
  async function draw() {
    /** @type {{gms: Parameters<typeof gmRow>[0][], bytes: number} | undefined} */
    const found = await ask("GET", "/api/gms");
    if (!found) return;
    const rows = found.gms.map((gm) => gmRow(gm, draw));
    const own = h("p", { class: "muted" }, t("gms.own", { mib: mib(found.bytes) }));
    fill(list, rows.length > 0 && h("ul", { class: "panel rooms" }, rows), own);
  }
  const name = h("input", { required: true, maxlength: 64 });
  /** @param {Event} event */
  async function add(event) {
    event.preventDefault();
    const made = await ask("POST", "/api/gms", { name: name.value });
    await showNewLink(made, name.value);
    if (made) name.value = "";
    await draw();
  }
  return h(
    "details",
    { class: "gms", ontoggle: draw },
    h("summary", {}, t("gms.title")),
    h("p", { class: "muted" }, t("gms.about")),
    h(
      "form",
      { class: "row", onsubmit: add },
      labelled(t("gms.name"), name),
      h("button", { type: "submit" }, t("gms.add")),
    ),
    list,
  );
}

/** The terms for a guest, if the server is open. @returns {Promise<string | null>} */
async function terms() {
  const figures = await (await call("GET", "/api/guests"))?.json();
  return figures && t("gms.terms", figures);
}

/** For a GM: what they have used. @param {Wire.Gm} gm @param {number} rooms @param {() => void} changed */
export async function allowance(gm, rooms, changed) {
  async function clearDrafts() {
    if (await confirmed(t("gms.clear"), t("gms.clear_warning")))
      await ask("DELETE", "/api/files").then(changed);
  }
  const said = gm.guest && (await terms());
  return h(
    "section",
    { class: "allowance" },
    h(
      "div",
      { class: "row" },
      h("p", { class: "grow" }, h("strong", {}, gm.name), " ", usage(gm, rooms)),
      button(t("gms.link"), () => showLink(t("gms.keep"), recall("hostKey") ?? "")),
      button(t("gms.clear"), clearDrafts, { class: "quiet" }),
    ),
    said && h("p", { class: "muted" }, said),
  );
}

/** For a visitor: a way to start as a GM, if the server is open. @param {() => void} started */
export async function guestOffer(started) {
  async function start() {
    const made = await ask("POST", "/api/guests");
    if (!made) return;
    remember("hostKey", made.key);
    showLink(t("gms.keep"), made.key); // only this browser has it, and another key would replace it
    started();
  }
  const said = await terms();
  const offer = button(t("gms.start"), start, { class: "primary" });
  return said && h("section", { class: "panel offer" }, offer, h("p", { class: "muted" }, said));
}
