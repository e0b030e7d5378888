/** A replay's whole log, in tabs, with the lines of the present step marked. */

import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { drawLine } from "../talk/line.js";

const TABS = ["main", "info", "chat"];
const STEPS_A_FRAME = 50;

export class Script {
  #log = h("div", { class: "log", tabindex: 0 });
  /** @type {HTMLElement[]} by step, as far as they are drawn */
  #parts = [];
  #chosen;
  #tabs;
  #table;
  #lines;

  /**
   * @param {Wire.Replay} replay @param {import("../room/table.js").Table} table
   * @param {(step: number) => void} chosen a line of this step was clicked
   */
  constructor({ lines, steps }, table, chosen) {
    this.#table = table;
    this.#lines = steps.map(({ upto }, step) => lines.slice(steps[step - 1]?.upto ?? 0, upto));
    this.#chosen = chosen;
    const used = TABS.filter((name) => lines.some(({ tab = "main" }) => tab === name));
    this.#tabs = ["all", ...used].map((tab) =>
      button(t(`talk.tab.${tab}`), () => this.#show(tab), { "data-tab": tab }),
    );
    this.node = h(
      "section",
      { class: "talk", "aria-label": t("replay.pane.talk") },
      used.length > 1 && h("div", { class: "tabs" }, this.#tabs),
      h("div", { class: "log-frame" }, this.#log),
    );
    this.#show("all");
    this.#drawRest();
  }

  /** Draws a long log a little with each frame, so that the first step need not wait for it. */
  #drawRest() {
    this.#drawUpTo(this.#parts.length + STEPS_A_FRAME);
    if (this.#parts.length < this.#lines.length) requestAnimationFrame(() => this.#drawRest());
  }

  /** @param {number} end */
  #drawUpTo(end) {
    for (const own of this.#lines.slice(this.#parts.length, end)) {
      const step = this.#parts.length;
      const part = h("div", { onclick: () => getSelection()?.toString() || this.#chosen(step) });
      for (const line of own) part.append(this.#draw(line));
      this.#parts.push(this.#log.appendChild(part));
    }
  }

  /** Draws the step's lines of the main tab anew. @param {number} step */
  linesOf(step) {
    return this.#lines[step].filter(({ tab }) => !tab).map((line) => this.#draw(line));
  }

  /** @param {number} step */
  mark(step) {
    this.#log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#drawUpTo(step + 1);
    const part = this.#parts[step];
    part.ariaCurrent = "step";
    const { scrollTop, clientHeight } = this.#log;
    const top = part.offsetTop - scrollTop;
    const inView = top >= 0 && top + part.offsetHeight <= clientHeight;
    const fillsView = top < 0 && top + part.offsetHeight > clientHeight;
    if (!inView && !fillsView) this.#log.scrollTop = part.offsetTop - clientHeight / 4;
  }

  /** @param {Wire.Line} line */
  #draw(line) {
    const node = drawLine(line, this.#table);
    node.dataset.tab = line.tab ?? "main";
    return node;
  }

  /** @param {string} tab */
  #show(tab) {
    this.#log.dataset.showing = tab;
    for (const node of this.#tabs) node.ariaPressed = String(node.dataset.tab === tab);
  }
}
