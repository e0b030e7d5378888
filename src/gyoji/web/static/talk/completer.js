/** Completions for a `/command` that is being typed. */

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const PAUSE_MS = 120;
const COMMAND = /^\s*[/／](?![^\p{L}\p{N}\s?？【《「])/u;

export class Completer {
  node = h("ul", {
    class: "completions",
    id: "completions",
    role: "listbox",
    tabindex: 0,
    hidden: true,
    "aria-label": t("talk.completions"),
  });
  /** @type {string[]} */
  #lines = [];
  #at = -1;
  #timer = 0;

  /** @param {HTMLTextAreaElement} box @param {Send} send */
  constructor(box, send) {
    this.box = box;
    this.send = send;
    box.ariaAutoComplete = "list";
    box.setAttribute("aria-controls", this.node.id);
    box.addEventListener("input", () => this.#typed());
    box.addEventListener("blur", () => this.close());
    // Or the box would lose its focus, and the list close, before the click.
    this.node.addEventListener("mousedown", (event) => event.preventDefault());
  }

  close() {
    clearTimeout(this.#timer);
    this.#show([], -1);
  }

  /** Whether the key was meant for the list. @param {KeyboardEvent} event */
  handles({ key }) {
    const count = this.#lines.length;
    if (!count) return false;
    if (key === "Escape") this.close();
    else if (key === "ArrowDown") this.#show(this.#lines, (this.#at + 1) % count);
    else if (key === "ArrowUp") this.#show(this.#lines, (this.#at > 0 ? this.#at : count) - 1);
    else if (key === "Tab" || (key === "Enter" && this.#at >= 0))
      this.#take(this.#lines[Math.max(0, this.#at)]);
    else return false;
    return true;
  }

  #typed() {
    const text = this.box.value;
    if (!COMMAND.test(text)) return this.close();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const lines = (await this.send({ type: "complete", text }))?.completions ?? [];
      if (this.box.value === text)
        this.#show(
          lines.filter((line) => line !== text),
          -1,
        );
    }, PAUSE_MS);
  }

  /** @param {string} line */
  #take(line) {
    this.box.value = line;
    this.close();
    this.#typed();
  }

  /** @param {string[]} lines @param {number} at */
  #show(lines, at) {
    [this.#lines, this.#at] = [lines, at];
    const items = lines.map((line, place) =>
      h(
        "li",
        {
          id: `completion-${place}`,
          role: "option",
          "aria-selected": place === at,
          onclick: () => this.#take(line),
        },
        line,
      ),
    );
    fill(this.node, items);
    this.node.hidden = !lines.length;
    this.box.setAttribute("aria-activedescendant", items[at]?.id ?? "");
    items[at]?.scrollIntoView({ block: "nearest" });
  }
}
