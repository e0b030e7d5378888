/** Fighters' cards. */

import { button, classes, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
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
 * @param {string} player a word on who plays them, if there is one to say
 * @param {Operate} [operate]
 */
export function fighterCard(card, cast, player, operate) {
  const { id, name, subtitle, gauges = [], sections = [] } = card;
  const state = card.out && !card.absent ? t("fighter.out") : card.active && t("fighter.active");
  const filled = sections.filter((section) => section.tags.length);
  return h(
    "article",
    { class: classes("fighter", cast.marks(id)), "data-fighter": id },
    h(
      "div",
      { class: "fighter-head" },
      cast.face(id),
      h(
        "div",
        { class: "grow" },
        h("h2", {}, name),
        subtitle && h("p", { class: "muted" }, subtitle),
      ),
      h(
        "div",
        { class: "badges" },
        state && h("span", { class: "badge state" }, state),
        player && h("span", { class: "badge" }, player),
      ),
      operate && iconButton("controls", t("controls.of", { who: name }), () => operate()),
    ),
    gauges.length > 0 &&
      h(
        "div",
        { class: "gauges" },
        gauges.map((gauge) => gaugeRow(id, gauge, operate)),
      ),
    tagRow(card.tags),
    filled.length > 0 &&
      h(
        "div",
        { class: "fold-outs" },
        filled.map((section) => foldOut(id, section)),
      ),
  );
}

/**
 * Draws a face and its first gauge, for a phone, where the cards are out of sight.
 * @param {Wire.FighterCard} card @param {import("./cast.js").Cast} cast @param {() => void} showCard
 */
export const vital = ({ id, name, gauges = [] }, cast, showCard) =>
  button(
    [
      cast.face(id),
      ...gauges.slice(0, 1).map((gauge) => gaugeBar(id, gauge)),
      h("span", { class: "unseen" }, name),
    ],
    showCard,
    { class: classes("quiet", cast.marks(id)) },
  );
