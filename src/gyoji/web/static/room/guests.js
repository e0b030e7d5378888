/** The friends who came by the table's link, as the GM sees them, and the seats that bots play. */

import { button, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { confirmed } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @import { Table } from "./table.js" */

/** Lists the guests at a seat, or with none those who are waiting. @param {Table} table */
export const guestsAt = ({ view }, seat = "") =>
  (view.guests ?? []).filter((guest) => guest.seat === seat);

/** @param {Table} table */
export const playersSeats = (table) => table.view.seats.filter(({ id }) => id !== table.seat);

/** @param {Wire.Seat} seat */
export const isBot = ({ fighters = [], bots = [] }) =>
  bots.length > 0 && bots.length === fighters.length;

/** @param {Table} table @param {Wire.Seat} seat @param {boolean} bot */
export const handToBot = (table, { fighters }, bot) =>
  table.send({ type: "control", key: "hand_to_bot", values: { fighters, bot } });

/** @param {Table} table @param {Wire.ListedGuest} guest @param {Wire.Seat} seat */
async function admit(table, guest, seat) {
  const warning = t("door.taken_warning", { name: guest.name, seat: seat.name });
  if (table.view.online[seat.id] && !(await confirmed(t("door.seat", { name: seat.name }), warning)))
    return;
  const seated = await table.send({ type: "admit", guest: guest.id, seat: seat.id });
  if (seated && isBot(seat) && !table.view.over) await handToBot(table, seat, false);
}

/**
 * Draws someone who is waiting, with a button for each seat. The seat that had their name stands out.
 * @param {Table} table @param {Wire.ListedGuest} guest @param {import("../lib/dom.js").Child} [more]
 */
export function knockRow(table, guest, more) {
  const seats = playersSeats(table).map((seat) => {
    const theirs = guestsAt(table, seat.id).some(({ name }) => name === guest.name);
    const taken = table.view.online[seat.id] > 0;
    return button(
      [t("door.seat", { name: seat.name }), taken && h("small", {}, t("seat.online"))],
      () => admit(table, guest, seat),
      { class: theirs ? "primary" : undefined },
    );
  });
  const watch = () => table.send({ type: "admit", guest: guest.id, seat: "spectator" });
  const refuse = () => table.send({ type: "dismiss", guest: guest.id });
  return h(
    "div",
    { class: "row knock" },
    h(
      "div",
      { class: "row" },
      h("strong", {}, t("door.knocking", { name: guest.name })),
      h("small", {}, t("door.number", { number: guest.number })),
      more,
    ),
    h(
      "div",
      { class: "row" },
      seats,
      button(t("door.watch"), watch),
      button(t("door.refuse"), refuse, { class: "quiet" }),
    ),
  );
}

/** Gives what a `knockRow` depends on, so that it is not replaced in mid-click. @param {Table} table */
export const knockInputs = (table) => [
  table.view.guests,
  JSON.stringify(playersSeats(table).map((seat) => seatInputs(table, seat))),
];

/** @param {Table} table @param {Wire.Seat} seat */
export const seatInputs = ({ view }, { id, name, fighters, bots }) =>
  JSON.stringify([id, name, fighters, bots, view.online[id] > 0]);

/** Draws the name of someone who is in. @param {Table} table @param {Wire.ListedGuest} guest */
export function guestChip(table, { id, name }) {
  const title = t("door.dismiss", { name });
  const dismiss = async () =>
    (await confirmed(title, t("door.dismiss_warning"))) && table.send({ type: "dismiss", guest: id });
  return h("span", { class: "guest" }, name, iconButton("close", title, dismiss));
}
