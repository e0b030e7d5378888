/** The fighters as they look wherever they appear: a face in the colour of their side. */

import { classes, h } from "../lib/dom.js";
import { faceUrl } from "../stage/files.js";

const SIDE_COLOURS = 8;

/**
 * Gives each new side the first free colour. A side keeps its colour for as long as it has a card.
 * They go by id, not by the cards' order, so that every seat comes to the same colours.
 * @param {Wire.FighterCard[]} cards @param {Map<string, number>} [before] by side
 */
function coloursOf(cards, before) {
  const colours = new Map(before);
  const byId = cards.toSorted((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1));
  const present = new Set(byId.map(({ side }) => side));
  for (const side of colours.keys()) if (!present.has(side)) colours.delete(side);
  for (const side of present) {
    const taken = new Set(colours.values());
    let free = 0;
    while (taken.has(free)) free++;
    if (!colours.has(side)) colours.set(side, free);
  }
  return colours;
}

/**
 * Picks a letter for each name, the first that no other has taken, with the number that tells copies apart.
 * @param {string[]} names
 */
function initialsOf(names) {
  /** @type {Map<string, string>} by name without its number */
  const letters = new Map();
  return new Map(
    names.map((name) => {
      const [, stem = name, number = ""] = name.match(/^(.+?)\s*(\d{1,2})$/) ?? [];
      const taken = [...letters.values()];
      const own = [...stem];
      const letter =
        letters.get(stem) ??
        [own[0], ...own.toReversed()].find((each) => each?.trim() && !taken.includes(each)) ??
        own[0] ??
        "";
      letters.set(stem, letter);
      return [name, letter + number];
    }),
  );
}

export class Cast {
  #initials;
  /** @type {Map<string, number>} by side */
  #colours;

  /**
   * @param {Wire.FighterCard[]} cards @param {Record<string, Wire.Voice>} voices
   * @param {Cast} [earlier] whose sides keep their colours
   */
  constructor(cards = [], voices = {}, earlier) {
    this.cards = new Map(cards.map((card) => [card.id, card]));
    this.voices = voices;
    this.#initials = initialsOf(cards.map(({ name }) => name).sort());
    this.#colours = coloursOf(cards, earlier && earlier.#colours);
  }

  /** @param {string} id */
  name(id) {
    return this.cards.get(id)?.name ?? "?";
  }

  /** @param {string} name */
  initials(name) {
    return this.#initials.get(name) ?? [...name][0];
  }

  /** @param {string} id */
  portrait(id) {
    return faceUrl(this.voices[id]?.portrait);
  }

  /** Lists all that a fighter's face and name are drawn from. @param {string} id */
  looks(id) {
    return [this.name(id), this.initials(this.name(id)), this.portrait(id)];
  }

  /** Finds the gauge that a token shows. @param {string} id */
  life(id) {
    return this.cards.get(id)?.gauges?.[0];
  }

  /** Gives the classes that show a fighter's side and state. @param {string} id */
  marks(id) {
    const card = this.cards.get(id);
    const side = card && `side-${(this.#colours.get(card.side) ?? 0) % SIDE_COLOURS}`;
    return classes(side, card?.active && "active", card?.out && "out", card?.unseen && "private");
  }

  /**
   * @param {string} id @param {string} name for a speaker who is no fighter
   * @param {string} [worn] the picture of an earlier moment
   */
  face(id, name = this.name(id), worn) {
    const portrait = faceUrl(worn) ?? this.portrait(id);
    return h(
      "span",
      { class: classes("face", this.marks(id)), "aria-hidden": true },
      portrait ? h("img", { src: portrait, alt: "" }) : this.initials(name),
    );
  }
}
