/** The talking side of the table: who is here, the log, and the box to type in. */

import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { Composer } from "./composer.js";
import { Log } from "./log.js";

export class Talk {
  #presence = h("ul", { class: "presence", "aria-label": t("seat.title") });

  /** @param {import("../room/table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.log = new Log(table);
    // Under a phone's stage the box stands alone, and what is typed there is said on the stage.
    const tab = () => (this.#presence.checkVisibility() ? this.log.tab : "main");
    this.composer = new Composer(table, tab);
    this.node = h(
      "section",
      { class: "talk", "aria-label": t("room.pane.talk") },
      this.#presence,
      this.log.nodes,
      this.composer.node,
    );
  }

  /** @param {Wire.Update} update */
  draw({ lines, fresh_log = false, older }) {
    const { seats, online } = this.table.view;
    const watching =
      online.spectator > 0 &&
      h("li", { class: "online" }, t("seat.watching", { count: online.spectator }));
    fill(
      this.#presence,
      seats.map((seat) => this.#seat(seat)),
      watching,
    );
    this.composer.draw();
    if (lines || fresh_log) this.log.add(lines ?? [], fresh_log, older);
  }

  /** @param {Wire.Seat} seat */
  #seat(seat) {
    const { id, fighters = [], bots = [], awaited } = seat;
    const automatic = bots.length > 0 && bots.length === fighters.length;
    const state = this.table.view.online[id] ? "online" : automatic ? "bot" : "away";
    const words = t(`seat.${state}`);
    const marks = classes(state, awaited && "awaited");
    return h(
      "li",
      { class: marks, title: words, "data-seat": id },
      this.table.nameOf(seat),
      h("span", { class: "unseen" }, words),
    );
  }
}
