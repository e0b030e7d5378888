/** A form's contents, and the drawing of them with what the server made of them. */

import { button, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { lineage } from "./slots.js";

/** @import { Child } from "../lib/dom.js" */

const CHECK_DELAY_MS = 250;
const MOST_UNDOS = 100;
const FOCUSABLE = "input, select, textarea, button, summary, [tabindex]";

export class Form {
  node = h("div", { class: "prep" });
  status = h("div", { class: "prep-status", role: "status" });
  undoButton = iconButton("undo", t("prepare.undo"), () => this.#undo(), { disabled: true });
  /** The folds that are open, by place. @type {Set<string>} */
  open = new Set();
  /** What parts of the form remember between drawings, by place. @type {Map<string, any>} */
  memory = new Map();
  /** @type {Prep.Verdict} */
  verdict = {};
  /** During a stroke on a map, which a fault that comes or goes would move under the pointer. */
  painting = false;
  /** @type {Prep.Slot} */
  root = { place: "", get: () => this.data, set: (data) => this.#set(data) };
  /** @type {Prep.Data[]} */
  #past = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {((verdict: Prep.Verdict) => void)[]} */
  #readers = [];
  #timer = 0;
  #how;

  /**
   * @param {import("./service.js").Service} service @param {Prep.Data} data
   * @param {{draw: (form: Form) => Child, checkAt: string, changed: (data: Prep.Data) => void,
   *   node?: Prep.Struct, around?: Prep.Data, judged?: (verdict: Prep.Verdict) => void}} how
   */
  constructor(service, data, how) {
    this.service = service;
    this.data = data;
    this.#how = how;
    this.draw();
    this.check();
  }

  /** The contents, with whatever of the scenario lies around a part that is written alone. */
  get scope() {
    return { ...this.#how.around, ...this.data };
  }

  /** @param {Prep.Data} data */
  #set(data) {
    this.data = data;
    this.#how.changed(data);
    for (const watcher of this.#watchers) watcher();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), CHECK_DELAY_MS);
  }

  /** Marks a point that undo comes back to. */
  mark() {
    if (this.#past.at(-1) !== this.data) this.#past = [...this.#past, this.data].slice(-MOST_UNDOS);
    this.undoButton.disabled = false;
  }

  /**
   * Sets a value and redraws, for a change that may alter the form's shape.
   * @param {Prep.Slot} slot @param {any} value
   */
  change(slot, value) {
    this.mark();
    slot.set(value);
    this.draw();
  }

  #undo() {
    this.#set(this.#past.pop() ?? this.data);
    this.undoButton.disabled = !this.#past.length;
    this.draw();
  }

  /**
   * Makes a part that is built again whenever what it shows has changed.
   * @param {() => unknown} shown @param {() => Child} build
   */
  live(shown, build) {
    const holder = h("span", { class: "live" }, build());
    let last = JSON.stringify(shown());
    this.#watchers.push(() => {
      const now = JSON.stringify(shown());
      if (now !== last) fill(holder, build());
      last = now;
    });
    return holder;
  }

  /** Has a part that is now drawn read each verdict. @param {(verdict: Prep.Verdict) => void} read */
  whenJudged(read) {
    this.#readers.push(read);
  }

  /** Whether the contents have a place for the definitions that their names refer to. @param {string} path */
  holds(path) {
    /** @type {Prep.Node | undefined} */
    let node = this.#how.node;
    for (const key of path.split("."))
      node = node?.type === "struct" ? node.fields.find((f) => f.key === key)?.node : undefined;
    return node?.type === "list" && node.item.type === "struct";
  }

  /**
   * Makes a fold, whose inside is built only while it is open.
   * @param {string} place @param {string} kind @param {Child} title @param {() => Child} inside
   */
  fold(place, kind, title, inside) {
    const body = h("div", { class: "inside" }, this.open.has(place) && inside());
    const toggle = () => {
      if (!this.open.delete(place)) this.open.add(place);
      if (!body.firstChild) fill(body, inside());
      this.#annotate();
    };
    const summary = h("summary", { onclick: toggle }, title);
    return h(
      "details",
      { class: kind, open: this.open.has(place), "data-place": place },
      summary,
      body,
    );
  }

  /** @param {string} place */
  #element(place) {
    return this.node.querySelector(`[data-place="${CSS.escape(place)}"]`);
  }

  /** @param {string} place @param {string} [selector] @param {number} [rank] */
  focus(place, selector = FOCUSABLE, rank = 0, preventScroll = false) {
    const holder = lineage(place)
      .map((each) => this.#element(each))
      .find(Boolean);
    const all = /** @type {HTMLElement[]} */ ([...(holder?.querySelectorAll(selector) ?? [])]);
    (all[rank] ?? all.at(-1))?.focus({ preventScroll });
  }

  draw() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const holder = /** @type {HTMLElement | null} */ (focused?.closest("[data-place]"));
    const rank = [...(holder?.querySelectorAll(FOCUSABLE) ?? [])].indexOf(focused);
    const wasInside = this.node.contains(focused);
    this.#watchers = [];
    this.#readers = [];
    this.node.replaceChildren(h("div", { class: "stack" }, this.#how.draw(this)));
    this.#annotate();
    if (wasInside && holder) this.focus(holder.dataset.place ?? "", FOCUSABLE, rank, true);
  }

  /** Asks for the verdict on the contents as they are now, or nothing if there is no answer. */
  async check() {
    clearTimeout(this.#timer);
    const body = this.data;
    /** @type {Prep.Verdict | undefined} */
    const verdict = await this.service.ask("POST", this.#how.checkAt, { body });
    if (!verdict || body !== this.data) return verdict;
    this.verdict = verdict;
    const fault = verdict.fault ?? verdict.doubt;
    const show = fault?.place && button(t("prepare.show"), () => this.reveal(fault.place));
    const text = fault ? [this.#whereabouts(fault.place), fault.text].filter(Boolean) : [];
    this.status.dataset.state = verdict.fault ? "fault" : fault ? "doubt" : "sound";
    fill(this.status, h("span", {}, text.join(": ") || t("prepare.sound")), show);
    this.#annotate();
    this.#how.judged?.(verdict);
    return verdict;
  }

  /** Gives the verdict, if the contents can be used. If not, the fault is brought into view. */
  async sound() {
    const verdict = await this.check();
    if (!verdict?.fault) return verdict;
    this.reveal(verdict.fault.place);
    this.status.animate({ opacity: [0.2, 1] }, { duration: 300, iterations: 2 });
    return undefined;
  }

  /** Names a place in the form's own words, as far as it is drawn. @param {string} place */
  #whereabouts(place) {
    const named = lineage(place).map((each) =>
      this.#element(each)?.querySelector(
        ":scope > .caption, :scope > :is(label, summary) .caption",
      ),
    );
    return named
      .flatMap((title) => title?.textContent ?? [])
      .reverse()
      .join(" › ");
  }

  /** @param {string} place */
  reveal(place) {
    for (const each of lineage(place)) this.open.add(each);
    this.draw();
    // What is still not drawn lies among the folded fields.
    for (const each of ["", ...lineage(place).reverse()])
      if (!this.#element(place)) {
        this.open.add(`${each}+`);
        this.draw();
      }
    this.focus(place);
    this.node.querySelector(".fault")?.scrollIntoView({ block: "center" });
  }

  #annotate() {
    if (this.painting) return;
    for (const read of this.#readers) read(this.verdict);
    for (const old of this.node.querySelectorAll(".fault")) old.remove();
    for (const old of this.node.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
    for (const about of this.node.querySelectorAll("[data-about]"))
      about.textContent = this.verdict.about?.[about.getAttribute("data-about") ?? ""] ?? "";
    const fault = this.verdict.fault ?? this.verdict.doubt;
    if (!fault?.place) return;
    const holder = lineage(fault.place)
      .map((each) => this.#element(each))
      .find(Boolean);
    const input = holder?.querySelector(":scope > label > :is(input, textarea, select)");
    if (input) input.ariaInvalid = "true";
    (holder?.querySelector(":scope > summary") ?? holder)?.append(
      h("span", { class: "fault" }, fault.text),
    );
  }
}
