/** The GM's dialog for letting friends in, and the strip that says when one is waiting. */

import { roomPath } from "../lib/api.js";
import { button, fill, h, keeper } from "../lib/dom.js";
import { recall, rememberTokens } from "../lib/memory.js";
import { confirmed, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { chime } from "./attention.js";
import * as guests from "./guests.js";
import { linkRow } from "./links.js";
import { Sharing } from "./sharing.js";

/** @import { Table } from "./table.js" */

/** Draws the dialog again, while it is open. */
let redraw = () => {};
const sharing = new Sharing(() => redraw());
const keptKnock = keeper();

export const knocks = h("div", { "aria-live": "polite" });

/** @param {Table} table @param {Wire.Seat} seat @param {string | undefined} token */
function seatRow(table, seat, token) {
  const { room, view, send } = table;
  const { id, name, fighters = [] } = seat;
  const [here, bot, seated] = [view.online[id] > 0, guests.isBot(seat), guests.guestsAt(table, id)];
  const reissue = async () => {
    const inUse = token || here || seated.length > 0;
    if (inUse && !(await confirmed(t("invite.reissue"), t("invite.reissue_warning", { name }))))
      return;
    const reply = await send({ type: "invite", seat: id });
    if (reply?.token) rememberTokens(room, { [id]: reply.token });
    redraw();
  };
  const handOver = button(t(bot ? "invite.from_bot" : "invite.to_bot"), () =>
    guests.handToBot(table, seat, !bot),
  );
  return h(
    "li",
    { "data-seat": id },
    h(
      "div",
      { class: "row" },
      h("strong", {}, name),
      seated.map((guest) => guests.guestChip(table, guest)),
      h("span", { class: "muted grow" }, bot ? t("seat.bot") : here && t("seat.online")),
      isPlaying(table) && fighters.length > 0 && (bot || !here) && handOver,
      button(t(token ? "invite.reissue" : "invite.issue"), reissue, { class: token && "quiet" }),
    ),
    token && linkRow(sharing.origin + roomPath(room, token), name),
  );
}

/** @param {Table} table */
const isPlaying = ({ view }) => !view.over && typeof view.open_sheets !== "number";

/** @param {Table} table */
export function openInvites(table) {
  const door = h("div", { class: "door" });
  const list = h("ul", { class: "invites" });
  const kept = keeper();
  let doorToken = "";

  /** @param {boolean} renew */
  const fetchLink = async (renew) => {
    if (renew && !(await confirmed(t("door.renew"), t("door.renew_warning")))) return;
    doorToken = (await table.send({ type: "table_link", renew }))?.token ?? doorToken;
    redraw();
  };
  const renewer = button(t("door.renew"), () => fetchLink(true), { class: "quiet" });
  const heading = h("div", { class: "row" }, h("h3", { class: "grow" }, t("door.title")), renewer);
  const how = h("p", {}, t("door.how"));

  /** @param {Wire.Seat} seat */
  const keptSeat = (seat) => {
    const token = recall(`room.${table.room}`)?.tokens[seat.id];
    const seated = guests.guestsAt(table, seat.id).map(({ id }) => id);
    const inputs = [token, sharing.origin, guests.seatInputs(table, seat), `${seated}`];
    return kept(seat.id, [...inputs, isPlaying(table)], () => seatRow(table, seat, token));
  };
  const draw = () => {
    const link = `${sharing.origin}/join/${table.room}#${doorToken}`;
    const waiting = () => guests.guestsAt(table).map((guest) => guests.knockRow(table, guest));
    const seats = [...guests.playersSeats(table), { id: "spectator", name: t("seat.spectators") }];
    sharing.draw();
    fill(
      door,
      heading,
      how,
      doorToken && kept(door, [link], () => linkRow(link, t("door.name"))),
      kept(knocks, guests.knockInputs(table), waiting),
    );
    fill(list, seats.map(keptSeat));
  };
  const seatsIntro = [h("h3", {}, t("invite.seats")), h("p", {}, t("invite.how"))];
  const dialog = openDialog(t("invite.title"), sharing.node, door, seatsIntro, list);
  redraw = () => void (dialog.open && draw());
  draw();
  sharing.look();
  fetchLink(false);
}

/** Keeps the dialog and the strip up to date. @param {Table} table @param {Wire.Update} update */
export function followInvites(table, update) {
  if (!table.isGm) return;
  if (update.welcome) sharing.look();
  const [first, ...others] = guests.guestsAt(table);
  const strip = () => {
    const more = button(t("door.more", { count: others.length }), () => openInvites(table));
    return guests.knockRow(table, first, others.length > 0 && more);
  };
  if (first && !knocks.firstChild && recall("sound")) chime();
  fill(knocks, first && keptKnock("strip", guests.knockInputs(table), strip));
  redraw();
}
