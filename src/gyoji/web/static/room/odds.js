/** The odds of the open prompt's choices: a line on each button, and charts on request. */

import { same } from "../lib/collections.js";
import { fill, h } from "../lib/dom.js";
import { chart } from "../talk/line.js";

/** Each choice's lines: in the prompt, and in a cell's menu. @type {WeakMap<Wire.Choice, HTMLElement[]>} */
const lines = new WeakMap();
/** @type {PromptOdds | undefined} */
let watching;

/**
 * Makes a choice's line of odds. It is empty until they come, and for a choice that has none.
 * @param {Wire.Choice} choice
 */
export function oddsLine(choice) {
  const line = h("small", { class: "odds" }, watching?.of(choice)?.text);
  lines.set(choice, [...(lines.get(choice) ?? []), line]);
  return line;
}

/** @param {Wire.Update} update */
export function followOdds(update) {
  if (!watching?.node.isConnected) return;
  if (update.welcome) watching.ask();
  if (update.welcome || update.odds !== undefined) watching.draw();
}

export class PromptOdds {
  #caveat = h("p", { class: "odds-caveat" });
  #charts = h("details", { class: "odds-charts" });
  node = h("div", { hidden: true }, this.#caveat, this.#charts);
  /** @type {Record<string, unknown> | undefined} */
  #riders;

  /** @param {Wire.Prompt} prompt @param {import("./table.js").Table} table */
  constructor(prompt, table) {
    this.prompt = prompt;
    this.table = table;
    this.choices = prompt.fields[0].choices ?? [];
    watching = this;
    this.draw();
  }

  /** Asks for the odds with the riders as they are set. @param {Record<string, unknown>} riders */
  ride(riders) {
    if (same(riders, this.#riders)) return;
    this.#riders = riders;
    this.ask();
  }

  ask() {
    if (this.prompt.fields[0].kind === "one")
      this.table.send({ type: "foresee", prompt: this.prompt.id, riders: this.#riders });
  }

  get #odds() {
    const { odds } = this.table.view;
    return odds?.prompt === this.prompt.id ? odds : undefined;
  }

  /** @param {Wire.Choice} choice */
  of(choice) {
    if (!this.choices.includes(choice)) return undefined;
    return this.#odds?.choices.find(({ value }) => same(value, choice.value));
  }

  draw() {
    const figures = this.choices.flatMap((choice) => {
      const odds = this.of(choice);
      for (const line of lines.get(choice) ?? []) line.textContent = odds?.text ?? "";
      const name = [choice.label.group, choice.label.text].filter(Boolean).join(" ");
      return odds ? h("figure", {}, h("figcaption", {}, name), chart(odds.chart)) : [];
    });
    this.#caveat.textContent = this.#odds?.caveat ?? "";
    this.#charts.hidden = !figures.length;
    this.node.hidden = !figures.length && !this.#odds?.caveat;
    fill(
      this.#charts,
      h("summary", {}, this.#odds?.title),
      h("p", { class: "muted" }, this.#odds?.note),
      h("div", {}, figures),
    );
  }
}
