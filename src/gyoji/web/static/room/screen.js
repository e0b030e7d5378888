/** The table's page: puts its parts together and passes each update on to them. */

import { button, fill, h } from "../lib/dom.js";
import { logo } from "../lib/icons.js";
import { ignoreRepeats } from "../lib/input.js";
import { t } from "../lib/words.js";
import { Crew } from "../stage/crew.js";
import { Talk } from "../talk/talk.js";
import { perform } from "./actions.js";
import { callAttention } from "./attention.js";
import { openControls } from "./controls.js";
import { Dock } from "./dock.js";
import { Header } from "./header.js";
import { followInvites, knocks } from "./invites.js";
import { table } from "./main.js";
import { followOdds } from "./odds.js";
import { PlayArea } from "./play.js";

const { body } = document;
const offline = h("p", { class: "offline", role: "status" });
const header = new Header(table, () => crew.open());
const play = new PlayArea(
  table,
  (subject) => openControls(table, subject),
  (action) => perform(table, action),
);
const crew = new Crew(table, play.stage);
const dock = new Dock(table, play);
const talk = new Talk(table);

/** The buttons that switch between the table and the talk, on a phone. */
const panes = ["table", "talk"].map((pane) =>
  button(t(`room.pane.${pane}`), () => showPane(pane), { "data-pane": pane }),
);
const nav = h("nav", { class: "panes" }, panes);
const main = h("main", {}, play.node, dock.node, talk.node);

/** @param {string} pane */
function showPane(pane) {
  body.dataset.showing = pane;
  for (const tab of panes) tab.ariaPressed = String(tab.dataset.pane === pane);
  panes[1].classList.remove("unread");
}

/** @param {string} text */
function showNotice(text) {
  const home = h("a", { href: "/" }, t("room.lobby"));
  body.classList.remove("seated");
  fill(body, offline, h("main", { class: "alone" }, logo(), h("h1", {}, text), home));
}

/** @param {import("./connection.js").Status} status @param {string} [why] */
export function showStatus(status, why) {
  offline.textContent = status === "offline" ? t("room.offline") : "";
  if (status === "forbidden") showNotice(why || t("room.forbidden"));
}

/** @param {Wire.Update} update */
export function changed(update) {
  if (!main.isConnected) fill(body, header.node, h("div", { class: "strips" }, offline, knocks), nav, main);
  body.classList.toggle("seated", true);
  header.draw();
  crew.follow(update);
  play.hear(update.lines ?? [], update.fresh_log ?? false);
  play.draw();
  followOdds(update);
  followInvites(table, update);
  dock.draw(update);
  talk.draw(update);
  callAttention(table.view);
  const spoken = !update.fresh_log && update.lines?.some((line) => line.kind === "say");
  if (spoken && body.dataset.showing !== "talk") panes[1].classList.add("unread");
}

play.node.addEventListener("present", () => showPane("table"));
ignoreRepeats();
showPane("table");
showNotice(t("room.connecting"));
addEventListener("hashchange", () => location.reload());
