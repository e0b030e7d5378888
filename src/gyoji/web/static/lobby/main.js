/** The first page: pick a scenario, or go back to a room. */

import { call, roomPath } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { logo } from "../lib/icons.js";
import { ignoreRepeats } from "../lib/input.js";
import { recall, remember, rememberTokens } from "../lib/memory.js";
import { openDialog } from "../lib/overlays.js";
import { preferenceFields } from "../lib/preferences.js";
import { t } from "../lib/words.js";
import { allowance, gmList, guestOffer } from "./gms.js";
import { roomList } from "./rooms.js";

const main = h("main", {}, h("p", { class: "muted", role: "status" }, t("lobby.loading")));

/** Takes the host's key out of the address, where it could be shared by mistake. */
function takeHostKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) remember("hostKey", key);
  history.replaceState(null, "", "/");
  return recall("hostKey");
}

/** @param {Record<string, string>} query @param {File} [body] */
async function createRoom(query, body) {
  /** @param {string} why */
  const failed = (why) => openDialog(t("lobby.not_opened"), h("p", { class: "verbatim" }, why));
  main.inert = true;
  const response = await call("POST", "/api/rooms", {
    bearer: recall("hostKey"),
    query,
    body,
    failed,
  });
  main.inert = false;
  if (!response) return;
  const { room, seat, tokens } = /** @type {Wire.NewRoom} */ (await response.json());
  rememberTokens(room, tokens, seat);
  location.assign(roomPath(room, tokens[seat]));
}

/** @param {Wire.Game} game */
function gameCard(game) {
  const samples = game.samples.map(({ name, title }, place) =>
    h(
      "li",
      { "data-sample": name },
      h("span", { class: "grow" }, title),
      button(t("lobby.solo"), () => createRoom({ sample: name, solo: "true" }), {
        class: place ? undefined : "primary",
      }),
      button(t("lobby.host"), () => createRoom({ sample: name })),
    ),
  );
  const own = h(
    "li",
    {},
    h("span", { class: "grow muted" }, t("prepare.link_hint")),
    h("a", { class: "button", href: `/prepare#${game.id}` }, t("prepare.link")),
  );
  return h("section", { class: "panel game" }, h("h3", {}, game.name), h("ul", {}, samples, own));
}

function uploadCard() {
  const file = h("input", { type: "file", hidden: true });
  /** @type {Record<string, string>} */
  let query = {};
  /** @param {Record<string, string>} how */
  const browse = (how) => {
    query = how;
    file.value = ""; // or the same file, once corrected, would not count as a change
    file.click();
  };
  file.addEventListener("change", () => file.files?.[0] && createRoom(query, file.files[0]));
  const row = h(
    "li",
    {},
    h("span", { class: "grow" }, t("lobby.upload_hint")),
    button(t("lobby.solo"), () => browse({ solo: "true" })),
    button(t("lobby.host"), () => browse({})),
  );
  return h(
    "section",
    { class: "panel game own" },
    h("h3", {}, t("lobby.upload")),
    h("ul", {}, row),
    file,
  );
}

/** Links to where a player can write a sheet with no key. */
async function sheetLinks() {
  /** @type {Record<string, string>} */
  const names = (await (await call("GET", "/api/prepare", {}))?.json()) ?? {};
  const links = Object.entries(names).map(([id, name]) =>
    h("a", { class: "button", href: `/prepare#${id}` }, name),
  );
  return [h("h2", {}, t("prepare.visitor_link")), h("p", { class: "row" }, links)];
}

async function show() {
  const bearer = takeHostKey();
  /** @param {string} why */
  async function failed(why) {
    const [offer, links] = await Promise.all([guestOffer(show), sheetLinks()]);
    fill(main, (bearer || !offer) && h("p", { class: "panel notice" }, why), offer, links);
  }
  if (!bearer) return failed(t("lobby.no_key"));
  /** @type {Wire.Lobby | undefined} */
  const lobby = await (await call("GET", "/api/lobby", { bearer, failed }))?.json();
  if (!lobby) return;
  remember("address", lobby.address);
  fill(
    main,
    lobby.gm && (await allowance(lobby.gm, lobby.rooms.length, show)),
    lobby.rooms.length > 0 && [h("h2", {}, t("lobby.rooms")), roomList(lobby.rooms, show)],
    h("h2", {}, t("lobby.new")),
    h("p", { class: "muted" }, t("lobby.how")),
    h("div", { class: "games" }, lobby.games.map(gameCard), uploadCard()),
    !lobby.gm && gmList(),
  );
}

ignoreRepeats();
document.body.append(
  h(
    "header",
    {},
    logo(),
    h(
      "div",
      { class: "grow" },
      h("h1", {}, t("name")),
      h("p", { class: "muted" }, t("lobby.tagline")),
    ),
    h("div", { class: "row" }, preferenceFields()),
  ),
  main,
);
addEventListener("hashchange", show);
addEventListener("pageshow", (event) => event.persisted && show());
await show();
