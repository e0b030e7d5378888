/** The GM's dialog for letting friends in. */

import { roomPath } from "../lib/api.js";
import { button, fill, h, keeper } from "../lib/dom.js";
import { recall, rememberTokens } from "../lib/memory.js";
import { confirmed, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { linkRow } from "./links.js";
import { Sharing } from "./sharing.js";

/** @import { Table } from "./table.js" */

/** Draws the dialog again, while it is open. */
let redraw = () => {};
const sharing = new Sharing(() => redraw());

/** @param {Table} table @param {Wire.Seat} seat @param {string | undefined} token */
function seatRow({ room, view, send }, { id, name }, token) {
  const reissue = async () => {
    const inUse = token || view.online[id];
    if (inUse && !(await confirmed(t("invite.reissue"), t("invite.reissue_warning", { name }))))
      return;
    const reply = await send({ type: "invite", seat: id });
    if (reply?.token) rememberTokens(room, { [id]: reply.token });
    redraw();
  };
  return h(
    "li",
    { "data-seat": id },
    h(
      "div",
      { class: "row" },
      h("strong", {}, name),
      h("span", { class: "muted grow" }, view.online[id] > 0 && t("seat.online")),
      button(t(token ? "invite.reissue" : "invite.issue"), reissue, { class: token && "quiet" }),
    ),
    token && linkRow(sharing.origin + roomPath(room, token), name),
  );
}

/** @param {Table} table */
export function openInvites(table) {
  const list = h("ul", { class: "invites" });
  const kept = keeper();
  redraw = () => {
    const players = table.view.seats.filter(({ id }) => id !== table.seat);
    const seats = [...players, { id: "spectator", name: t("seat.spectators") }];
    const rows = seats.map((seat) => {
      const token = recall(`room.${table.room}`)?.tokens[seat.id];
      const inputs = [seat.name, token, sharing.origin, table.view.online[seat.id]];
      return kept(seat.id, inputs, () => seatRow(table, seat, token));
    });
    sharing.draw();
    fill(list, rows);
  };
  redraw();
  sharing.look();
  const dialog = openDialog(t("invite.title"), sharing.node, h("p", {}, t("invite.how")), list);
  dialog.addEventListener("close", () => (redraw = () => {}));
}

/** Keeps the dialog up to date. @param {Table} table @param {Wire.Update} update */
export function followInvites(table, update) {
  if (update.welcome && table.isGm) sharing.look();
  redraw();
}
