/** The rooms that this server keeps. */

import { call, roomPath } from "../lib/api.js";
import { button, h, saveFile } from "../lib/dom.js";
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
export async function removeRoom({ id, title }) {
  if (!(await confirmed(t("lobby.delete"), t("lobby.delete_warning", { title })))) return;
  if (await call("DELETE", `/api/rooms/${id}`, { bearer: recall("hostKey") })) forget(`room.${id}`);
}

/** @param {Wire.Room} room @param {string} token */
async function saveLog({ id, title }, token) {
  const response = await call("GET", `/api/rooms/${id}/log`, { bearer: token });
  if (response) saveFile(`${title}.html`, await response.blob());
}

/** @param {Wire.Room} room */
export const aboutRoom = ({ title, game_name, updated, expires }) =>
  h(
    "div",
    { class: "grow" },
    h("strong", {}, title),
    h("p", { class: "muted" }, `${game_name} · ${DATE.format(updated * 1000)}`),
    expires && h("p", { class: "notice" }, t("gms.expires", { date: DATE.format(expires * 1000) })),
  );

/** @param {Wire.Room[]} rooms @param {() => void} changed */
export function roomList(rooms, changed) {
  const rows = rooms.map((room) => {
    const keys = recall(`room.${room.id}`);
    const token = keys?.tokens[keys.seat];
    return h(
      "li",
      {},
      aboutRoom(room),
      room.expires && token && button(t("gms.save_log"), () => saveLog(room, token)),
      token &&
        h("a", { class: "button primary", href: roomPath(room.id, token) }, t("lobby.resume")),
      button(t("lobby.enter_gm"), () => enterAsGm(room)),
      iconButton("trash", t("lobby.delete"), () => removeRoom(room).then(changed)),
    );
  });
  return h("ul", { class: "panel rooms" }, rows);
}
