/** The top of the table: what is being played, how far it has got, and the seat's tools. */

import { fill, h, keeper } from "../lib/dom.js";
import { logo, toolButton } from "../lib/icons.js";
import { recall } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { showHints, tag } from "../widgets/parts.js";
import { openControls } from "./controls.js";
import { openOwnSheets } from "./forms.js";
import { openInvites } from "./invites.js";
import { openSettings } from "./settings.js";

export class Header {
  node = h("header");
  #kept = keeper();

  /** @param {import("./table.js").Table} table @param {() => unknown} openStage */
  constructor(table, openStage) {
    this.table = table;
    this.openStage = openStage;
  }

  draw() {
    const { welcome, widgets } = this.table.view;
    const tags = widgets.flatMap((widget) => (widget.type === "banner" ? widget.tags : []));
    fill(
      this.node,
      this.#kept("title", [welcome], () => this.#title()),
      this.#kept("banner", [JSON.stringify(tags)], () =>
        // Its tags are too small to tap one by one.
        h("div", { class: "tags banner", onclick: () => showHints(tags) }, tags.map(tag)),
      ),
      this.#kept("tools", [welcome], () => this.#tools()),
    );
  }

  #title() {
    const { title, game_name } = this.table.view.welcome;
    const home = recall("hostKey")
      ? h("a", { href: "/", "aria-label": t("room.lobby") }, logo())
      : logo();
    const names = h(
      "div",
      {},
      h("h1", {}, title || game_name),
      title && h("p", { class: "muted" }, game_name),
    );
    return h("div", { class: "title" }, home, names);
  }

  #tools() {
    const { table } = this;
    const sheets = () => openOwnSheets(table);
    return h(
      "div",
      { class: "tools" },
      table.isGm && toolButton("invite", t("invite.title"), () => openInvites(table)),
      !table.isSpectator && !table.isGm && toolButton("sheet", t("prepare.own.tool"), sheets),
      !table.isSpectator && toolButton("controls", t("controls.title"), () => openControls(table)),
      toolButton("stage", t("stage.title"), this.openStage),
      toolButton("settings", t("settings.title"), () => openSettings(table)),
    );
  }
}
