/** The rooms that this server keeps. */

import { call, roomPath } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { forget, recall, rememberTokens } from "../lib/memory.js";
import { confirmed } from "../lib/overlays.js";
import { lang, t } from "../lib/words.js";

const DATE = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

/** @param {Wire.Room} room @returns {Promise<void>} */
async function enterAsGm(room, force = false) {
  const { id, title } = room;
  const query = { force: String(force) };
  const response = await call("POST", `/api/rooms/${id}/gm`, { bearer: recall("hostKey"), query });
  if (!response) return;
  const { token } = await response.json();
  if (!token) {
    const sure = await confirmed(t("lobby.enter_gm"), t("lobby.gm_warning", { title }));
    return sure ? enterAsGm(room, true) : undefined;
  }
  rememberTokens(id, { gm: token });
  location.assign(roomPath(id, token));
}

/** @param {Wire.Room} room */
async function remove({ id, title }) {
  if (!(await confirmed(t("lobby.delete"), t("lobby.delete_warning", { title })))) return;
  if (await call("DELETE", `/api/rooms/${id}`, { bearer: recall("hostKey") })) forget(`room.${id}`);
}

/** @param {Wire.Room[]} rooms @param {() => void} changed */
export function roomList(rooms, changed) {
  const rows = rooms.map((room) => {
    const keys = recall(`room.${room.id}`);
    const token = keys?.tokens[keys.seat];
    const about = `${room.game_name} · ${DATE.format(room.updated * 1000)}`;
    return h(
      "li",
      {},
      h("div", { class: "grow" }, h("strong", {}, room.title), h("p", { class: "muted" }, about)),
      token &&
        h("a", { class: "button primary", href: roomPath(room.id, token) }, t("lobby.resume")),
      button(t("lobby.enter_gm"), () => enterAsGm(room)),
      iconButton("trash", t("lobby.delete"), () => remove(room).then(changed)),
    );
  });
  return h("ul", { class: "panel rooms" }, rows);
}
