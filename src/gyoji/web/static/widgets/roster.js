/** Fighters' cards. */

import { button, classes, fill, h, keeper, setAttribute } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { actionRow } from "../story/notes.js";
import { changeMark, gaugeBar, gaugePips } from "./gauges.js";
import { tag, tagRow, toneClass } from "./parts.js";

/** The sections that stay open when a card is redrawn, by fighter and title. */
const /** @type {Set<string>} */ unfolded = new Set();

/** @typedef {(gauge?: string) => unknown} Operate opens the controls for a fighter, or for one gauge */

/** @param {string} owner @param {Wire.Gauge} gauge @param {Operate} [operate] */
function gaugeRow(owner, gauge, operate) {
  const { label, value, most } = gauge;
  const level = gaugePips(owner, gauge) ?? gaugeBar(owner, gauge);
  return h(
    operate ? "button" : "div",
    {
      class: classes("gauge", !level && "bare"),
      // The card's own button leads to the same form, so a keyboard need not stop at every gauge.
      ...(operate && { tabindex: -1, onclick: () => operate(label) }),
    },
    h("span", { class: "muted" }, label),
    level,
    h("b", {}, value, most !== undefined && h("small", {}, `/${most}`), changeMark(owner, gauge)),
  );
}

/** @param {string} owner @param {Wire.Section} section */
function foldOut(owner, { title, tags }) {
  const key = `${owner} ${title}`;
  const entries = tags.map((entry) =>
    entry.hint
      ? h(
          "p",
          { class: `entry ${toneClass(entry.tone)}` },
          h("b", {}, entry.label),
          h("small", {}, entry.hint),
        )
      : tag(entry),
  );
  const ontoggle = () => (details.open ? unfolded.add(key) : unfolded.delete(key));
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { open: unfolded.has(key), ontoggle },
    h("summary", {}, title),
    h("div", { class: "tags" }, entries),
  );
  return details;
}

/**
 * @param {Wire.FighterCard} card @param {import("./cast.js").Cast} cast
 * @param {string} player @param {Operate} [operate]
 */
function cardHead({ id, name, subtitle, out, absent, active }, cast, player, operate) {
  const state = out && !absent ? t("fighter.out") : active && t("fighter.active");
  return h(
    "div",
    { class: "fighter-head" },
    cast.face(id),
    h("div", { class: "grow" }, h("h2", {}, name), subtitle && h("p", { class: "muted" }, subtitle)),
    h(
      "div",
      { class: "badges" },
      state && h("span", { class: "badge state" }, state),
      player && h("span", { class: "badge" }, player),
    ),
    operate && iconButton("controls", t("controls.of", { who: name }), () => operate()),
  );
}

/** A fighter's card, and its brief form for a phone. Each part is drawn again only when it changes. */
export class FighterView {
  #kept = keeper();
  #gauges = h("div", { class: "gauges" });

  /** @param {string} id @param {Operate} operate @param {import("../story/notes.js").Act} [act] */
  constructor(id, operate, act) {
    this.operate = operate;
    this.act = act;
    this.whole = h("article", { "data-fighter": id });
    /** A face and its first gauge, for where the cards are out of sight. */
    this.brief = button("", () => this.whole.scrollIntoView({ behavior: "smooth", block: "nearest" }));
  }

  /**
   * @param {Wire.FighterCard} card @param {import("./cast.js").Cast} cast
   * @param {string} player a word on who plays them, if there is one to say
   * @param {boolean} operable by this seat
   */
  draw(card, cast, player, operable) {
    const { id, name, subtitle, absent, gauges = [], tags, sections, actions } = card;
    const [kept, marks, operate] = [this.#kept, cast.marks(id), operable ? this.operate : undefined];
    const looks = [...cast.looks(id), marks];
    const filled = sections?.filter((section) => section.tags.length) ?? [];
    const foldOuts = () => h("div", { class: "fold-outs" }, filled.map((each) => foldOut(id, each)));
    const rows = gauges.map((gauge, at) => kept(at, [gauge, operate], () => gaugeRow(id, gauge, operate)));
    fill(this.#gauges, rows);
    setAttribute(this.whole, "class", classes("fighter", marks));
    fill(
      this.whole,
      kept("head", [...looks, subtitle, absent, player, operate], () => cardHead(card, cast, player, operate)),
      rows.length > 0 && this.#gauges,
      kept("tags", [tags], () => tagRow(tags)),
      filled.length > 0 && kept("sections", [sections], foldOuts),
      kept("actions", [actions], () => actionRow(actions, this.act)),
    );
    kept("brief", [...looks, gauges[0]], () => {
      const bar = gauges[0] && gaugeBar(id, gauges[0]);
      this.brief.className = classes("quiet", marks);
      fill(this.brief, cast.face(id), bar, h("span", { class: "unseen" }, name));
    });
  }
}
