/** The preparation page. Its address ends in #game, or in #game/kind for an editor. */

import { fill, h } from "../lib/dom.js";
import { logo } from "../lib/icons.js";
import { recall } from "../lib/memory.js";
import {} from "../lib/preferences.js";
import { t } from "../lib/words.js";
import { editor } from "./editor.js";
import { home } from "./home.js";
import { Service } from "./service.js";

const header = h("header");
const main = h("main", { class: "stack" });

async function show() {
  const { hash } = location;
  const [game, kind] = hash.slice(1).split("/");
  const bearer = recall("hostKey");
  const failed = (/** @type {string} */ why) => fill(main, h("p", { class: "panel notice" }, why));
  if (!game) return location.replace("/");
  const service = new Service(game, bearer ?? "");
  const lobby = h("a", { href: "/", class: "row" }, logo(), t("room.lobby"));
  if (!header.firstChild) fill(header, lobby);
  if (!(await service.load(failed))) return;
  const edits = service.kinds.includes(kind);
  const content = edits ? editor(service, kind) : await home(service, show);
  if (hash !== location.hash) return;
  const title = t("prepare.title", { game: service.about.name });
  document.title = title;
  fill(header, lobby, "›", h("h1", {}, edits ? h("a", { href: `#${game}` }, title) : title));
  fill(main, content);
  scrollTo(0, 0);
}

document.body.append(header, main);
addEventListener("hashchange", show);
await show();
