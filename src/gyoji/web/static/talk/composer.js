/** The box for talk, dice and commands, with who speaks and to whom. */

import { button, fill, h, keeper, markMain, select } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { composing } from "../lib/input.js";
import { t } from "../lib/words.js";
import { SHEETLESS } from "../room/table.js";
import { Completer } from "./completer.js";
import { openVoice } from "./voice.js";

const MOST_CHARACTERS = 2000;
const MOST_NAME_CHARACTERS = 64;
const ANY_NAME = "*";
/** Until a speaker has a palette of their own, so that a roll needs no typing. */
const PLAIN_DICE = "1D6\n2D6\n1D10\n1D100";
const HEADING = /^(?:◆|■|###|\/\/---)[-■\s]*(.*?)[-■◆\s]*$/;
const DEFINITION = /^[/／]{2}/;

export class Composer {
  #speaker = "";
  /** @type {string[]} */
  #ids = [];
  #box = h("textarea", {
    rows: 1,
    class: "grow",
    maxlength: MOST_CHARACTERS,
    enterkeyhint: "send",
    placeholder: t("talk.placeholder"),
    "aria-label": t("talk.message"),
    onkeydown: (event) => this.#key(event),
    onfocus: ({ target }) => markMain(target, "is-typing", true),
    onblur: ({ target }) => markMain(target, "is-typing", false),
  });
  #anyName = h("input", {
    maxlength: MOST_NAME_CHARACTERS,
    placeholder: t("talk.name"),
    "aria-label": t("talk.name"),
  });
  #options = h("div", { class: "speaking" });
  #palette = h("div", { class: "palette", hidden: true });
  #paletteButton = iconButton("palette", t("voice.palette"), () => this.#togglePalette(), {
    "aria-expanded": false,
  });
  #kept = keeper();

  /** @param {import("../room/table.js").Table} table @param {() => Wire.Tab} tab */
  constructor(table, tab) {
    this.table = table;
    this.tab = tab;
    this.completer = new Completer(this.#box, table.send);
    const send = iconButton("send", t("talk.send"), () => this.#sendTyped(), {
      class: "primary square",
    });
    const typing = h("div", { class: "typing" }, this.#box, send);
    this.node = h(
      "div",
      { class: "composer" },
      this.completer.node,
      this.#palette,
      this.#options,
      typing,
    );
  }

  /** The seat whispered to. It outlasts a reload, or the next whisper would go to everyone. */
  get #to() {
    return sessionStorage.getItem(this.#toKey) ?? "";
  }

  set #to(seat) {
    sessionStorage.setItem(this.#toKey, seat);
  }

  get #toKey() {
    return `gyoji.whisper.${this.table.room}.${this.table.seat}`;
  }

  draw() {
    const { speakers, isGm, isSpectator, seat, view } = this.table;
    if (isSpectator) return;
    /** @type {[string, string][]} */
    const names = isGm ? [...speakers, [ANY_NAME, t("talk.any_name")]] : speakers;
    // Hidden namesakes can exchange ids, but not their places. The GM must not speak as the other.
    const ids = names.map(([id]) => id);
    if (ids.length === this.#ids.length) this.#speaker = ids[this.#ids.indexOf(this.#speaker)];
    this.#ids = ids;
    if (!ids.includes(this.#speaker)) this.#speaker = ids[0];
    /** @type {[string, string][]} */
    const hearers = view.seats
      .filter(({ id }) => id !== seat)
      .map((other) => [other.id, t("talk.whisper", { name: this.table.nameOf(other) })]);
    // A whisper to a seat that is gone is refused. It must not turn into talk.
    if (this.#to && !hearers.some(([id]) => id === this.#to))
      hearers.push([this.#to, t("talk.whisper_gone")]);
    const speaker = this.#menu("speaker", names, this.#speaker, (id) => (this.#speaker = id));
    const to = this.#menu(
      "hearer",
      [["", t("talk.everyone")], ...hearers],
      this.#to,
      (id) => (this.#to = id),
    );
    const free = this.#speaker === ANY_NAME;
    fill(this.#options, speaker, free && this.#anyName, to, !free && this.#paletteButton);
    this.node.classList.toggle("whispering", Boolean(this.#to));
    const { palette: own, faces = [] } = view.voices[this.#speaker] ?? {};
    const tags = faces.map(({ label }) => `@${label.replace(/^[@＠]/, "")}`);
    const palette = [own || PLAIN_DICE, ...(tags.length ? [`◆${t("voice.faces")}`] : []), ...tags].join("\n");
    const entries = () => this.#entries(palette, view.tables ?? []);
    fill(this.#palette, !free && this.#kept("palette", [palette, view.tables], entries));
  }

  /** @param {string} key @param {[string, string][]} options @param {string} current @param {(id: string) => void} set */
  #menu(key, options, current, set) {
    return this.#kept(key, [JSON.stringify(options)], () => {
      const menu = select(options, current, (id) => (set(id), this.draw()));
      menu.ariaLabel = t(`talk.${key}`);
      return menu;
    });
  }

  /**
   * Lists a palette's lines, and the GM's tables. A line goes into the box, to be finished; its
   * arrow sends it as it is.
   * @param {string} palette @param {string[]} tables
   */
  #entries(palette, tables) {
    const lines = palette.split("\n").map((line) => line.trim());
    /** @param {string} words */
    const heading = (words) => h("h3", {}, words);
    /** @param {string} line */
    const entry = (line) => {
      const take = () => {
        this.#box.value = line;
        this.#box.focus();
      };
      const send = iconButton("send", t("talk.send_line", { line }), () => this.#say(line));
      return h("div", {}, button(line, take, { class: "quiet grow" }), send);
    };
    const rows = lines.map((line) => {
      const title = line.match(HEADING)?.[1];
      return title ? heading(title) : line && !DEFINITION.test(line) && entry(line);
    });
    const edit = () =>
      openVoice(this.table, this.#speaker, new Map(this.table.speakers).get(this.#speaker) ?? "");
    const rolls = tables.length ? [heading(t("talk.tables")), ...tables.map(entry)] : [];
    return [...rows, ...rolls, button(t("voice.edit"), edit)];
  }

  #togglePalette() {
    const shown = !this.#palette.toggleAttribute("hidden");
    this.#paletteButton.ariaExpanded = String(shown);
    markMain(this.node, "with-palette", shown);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (composing(event)) return;
    if (this.completer.handles(event)) return event.preventDefault();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    this.#sendTyped();
  }

  async #sendTyped() {
    const text = this.#box.value;
    if (!text.trim()) return;
    this.#box.value = "";
    this.completer.close();
    if (!(await this.#say(text))) this.#box.value ||= text;
  }

  /** @param {string} text */
  #say(text) {
    const speaker =
      this.#speaker === ANY_NAME ? this.#anyName.value : this.#speaker.replace(SHEETLESS, "");
    return this.table.send({
      type: "say",
      text,
      tab: this.tab(),
      speaker,
      to: this.#to ? [this.#to] : [],
    });
  }
}
