/** The links that let friends into their seats. */

import { call, roomPath } from "../lib/api.js";
import { button, fill, h, labelled } from "../lib/dom.js";
import { recall, remember, rememberTokens } from "../lib/memory.js";
import { confirmed, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @import { Table } from "./table.js" */

const LOOPBACK = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:|$)/;

/** Gives the address where friends reach this server, as far as this browser can tell. */
const knownOrigin = () => (LOOPBACK.test(location.origin) && recall("address")) || location.origin;

/**
 * Reads an address as it is typed or pasted: perhaps full-width, with a path, or without a scheme.
 * @param {string} typed
 */
function originOf(typed) {
  const text = typed.normalize("NFKC").trim();
  const guessed = /^[\d.]+(:|$)|:\d+/.test(text) ? `http://${text}` : `https://${text}`;
  const url = /^https?:\/\//i.test(text) ? text : guessed;
  return URL.canParse(url) ? new URL(url).origin : knownOrigin();
}

/**
 * Copies a box's text. `navigator.clipboard` needs HTTPS, which an address on the Wi-Fi lacks.
 * @param {HTMLInputElement} box
 */
function copy(box) {
  box.select();
  return document.execCommand("copy");
}

/** @param {string} link @param {string} name */
function linkRow(link, name) {
  const box = h("input", {
    readonly: true,
    value: link,
    class: "grow",
    "aria-label": t("invite.link", { name }),
  });
  const copier = button(t("invite.copy"), () => copy(box) && fill(copier, t("invite.copied")), {
    class: "primary",
  });
  const code = h("div", { class: "qr" });
  const showCode = async () => {
    if (code.firstChild) return fill(code);
    const picture = await (await call("POST", "/api/qr", { body: link }))?.text();
    if (!picture) return;
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    fill(code, h("img", { src, alt: t("invite.qr_of", { name }) }));
  };
  return [h("div", { class: "row" }, box, copier, button(t("invite.qr"), showCode)), code];
}

/** @param {Table} table @param {Wire.Seat} seat @param {string} origin @param {() => void} reissued */
function seatRow({ room, view, send }, { id, name }, origin, reissued) {
  const token = recall(`room.${room}`)?.tokens[id];
  const reissue = async () => {
    const inUse = token || view.online[id];
    if (inUse && !(await confirmed(t("invite.reissue"), t("invite.reissue_warning", { name }))))
      return;
    const reply = await send({ type: "invite", seat: id });
    if (reply?.token) rememberTokens(room, { [id]: reply.token });
    reissued();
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
    token && linkRow(origin + roomPath(room, token), name),
  );
}

/** @param {Table} table */
export function openInvites(table) {
  const list = h("ul", { class: "invites" });
  const warning = h("p", { class: "notice verbatim" }, t("invite.loopback"));
  const draw = () => {
    const origin = originOf(address.value);
    const players = table.view.seats.filter(({ id }) => id !== table.seat);
    const seats = [...players, { id: "spectator", name: t("seat.spectators") }];
    warning.hidden = !LOOPBACK.test(origin);
    fill(
      list,
      seats.map((seat) => seatRow(table, seat, origin, draw)),
    );
  };
  const address = h("input", {
    value: recall("ownAddress"),
    placeholder: knownOrigin(),
    inputmode: "url",
  });
  address.oninput = () => {
    remember("ownAddress", address.value);
    draw();
  };
  draw();
  openDialog(
    t("invite.title"),
    h("p", {}, t("invite.how")),
    warning,
    labelled(t("invite.address"), address),
    list,
  );
}
