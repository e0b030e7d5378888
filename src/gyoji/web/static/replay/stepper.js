/** Moving through a replay by buttons, a slider and the arrow keys. */

import { clamp } from "../lib/collections.js";
import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Stepper {
  step = 0;
  recent = h("div", { class: "happened", tabindex: 0 });
  #back = button(t("replay.back"), () => this.go(this.step - 1));
  #next = button(t("replay.next"), () => this.go(this.step + 1), { class: "primary" });
  #slider = h("input", { type: "range", class: "grow", "aria-label": t("replay.step") });
  #place = h("output", { class: "muted" });
  node = h(
    "section",
    { class: "stepper", "aria-label": t("turn.recent") },
    this.recent,
    h("div", { class: "row" }, this.#back, this.#slider, this.#place, this.#next),
  );
  #last;
  #show;

  /** @param {number} count @param {(step: number) => void} show */
  constructor(count, show) {
    this.#last = count - 1;
    this.#show = show;
    this.#slider.max = String(this.#last);
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {number} step */
  go(step) {
    this.step = this.#slider.valueAsNumber = clamp(step, 0, this.#last);
    this.#place.value = `${this.step + 1} / ${this.#last + 1}`;
    this.#back.ariaDisabled = String(this.step === 0);
    this.#next.ariaDisabled = String(this.step === this.#last);
    this.#show(this.step);
    this.recent.scrollTop = 0;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const taken = /** @type {Element} */ (event.target).closest("input, select, .map");
    if (taken || event.altKey || event.metaKey || !(event.key in KEYS)) return;
    event.preventDefault();
    this.go(this.step + KEYS[event.key]);
  }
}
