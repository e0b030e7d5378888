/** The log, in tabs. It follows new lines unless the reader has scrolled up. */

import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { drawLine } from "./line.js";

/** @type {Wire.Tab[]} */
const TABS = ["main", "info", "chat"];
const NEAR_END_PIXELS = 24;

export class Log {
  /** @type {Wire.Tab} */
  tab = "main";
  #following = true;
  /** Out of sight, as on a phone, it is not measured, which would lay the whole page out. */
  #shown = false;
  #lists = new Map(
    TABS.map((tab) => [tab, h("div", { role: "log", "aria-label": t(`talk.tab.${tab}`) })]),
  );
  #tabs = new Map(TABS.map((tab) => [tab, button(t(`talk.tab.${tab}`), () => this.#show(tab))]));
  #older = button(t("talk.older"), () => this.#loadOlder(), { class: "quiet older" });
  #jump = button(t("talk.newer"), () => this.#toEnd(), { class: "primary jump", hidden: true });
  #scroller = h("div", { class: "log", tabindex: 0, onscroll: () => this.#scrolled() });
  nodes = [
    h("div", { class: "tabs" }, [...this.#tabs.values()]),
    h("div", { class: "log-frame" }, this.#scroller, this.#jump),
  ];

  /** @param {import("../room/table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.#show("main");
    new ResizeObserver(([{ contentRect }]) => {
      this.#shown = contentRect.height > 0;
      if (this.#following) this.#toEnd();
    }).observe(this.#scroller);
  }

  /**
   * @param {Wire.Line[]} lines @param {boolean} fresh they replace the log
   * @param {boolean} [older] there may be lines before them
   */
  add(lines, fresh, older) {
    const top = this.#shown ? this.#scroller.scrollTop : 0;
    if (this.#shown) this.#scrolled();
    if (fresh) {
      for (const list of this.#lists.values()) list.replaceChildren();
      this.#older.hidden = !older;
    }
    for (const old of this.#scroller.querySelectorAll(".new")) old.classList.remove("new");
    for (const line of lines) {
      const tab = line.kind === "note" ? this.tab : (line.tab ?? "main");
      const node = drawLine(line, this.table);
      this.#lists.get(tab)?.append(node);
      if (fresh) continue;
      node.classList.add("new");
      if (tab !== this.tab) this.#tabs.get(tab)?.classList.add("unread");
      else this.#jump.hidden = false;
    }
    if (!this.#shown) return;
    if (this.#following) this.#toEnd();
    else this.#scroller.scrollTop = top;
  }

  /** @param {Wire.Tab} tab */
  #show(tab) {
    this.tab = tab;
    for (const [each, node] of this.#tabs) node.ariaPressed = String(each === tab);
    this.#tabs.get(tab)?.classList.remove("unread");
    fill(this.#scroller, this.#older, this.#lists.get(tab));
    this.#toEnd();
  }

  async #loadOlder() {
    const reply = await this.table.send({ type: "older" });
    if (!reply) return;
    const { lines = [] } = reply;
    const fromEnd = this.#scroller.scrollHeight - this.#scroller.scrollTop;
    for (const line of lines.toReversed())
      this.#lists.get(line.tab ?? "main")?.prepend(drawLine(line, this.table));
    this.#older.hidden = !reply.older;
    this.#scroller.scrollTop = this.#scroller.scrollHeight - fromEnd;
  }

  #scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    this.#following = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
    if (this.#following) this.#jump.hidden = true;
  }

  #toEnd() {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#scrolled();
  }
}
