/** The portraits of those who spoke last, and the window with the latest words. */

import { classes, fill, h, keeper, rewind, styled } from "../lib/dom.js";
import { fileUrl } from "./files.js";

const PLACES = 3;
const MOST_LINES = 200;

/** @param {Wire.Line} line */
const speakerOf = (line) => line.speaker || line.name;

/**
 * Gives each place the last line of whoever stands there. A newcomer takes an empty one, or that
 * of whoever has been silent longest, so that nobody else moves.
 * @param {Wire.Line[]} spoken
 */
function standing(spoken) {
  /** @type {Wire.Line[]} */
  const places = [];
  for (const line of spoken) {
    const own = places.findIndex((other) => speakerOf(other) === speakerOf(line));
    if (own < 0 && !line.portrait) continue;
    const ages = places.map((other) => (other.portrait ? spoken.indexOf(other) : -1));
    const free = places.length < PLACES ? places.length : ages.indexOf(Math.min(...ages));
    places[own < 0 ? free : own] = line;
  }
  return places;
}

export class Actors {
  figures = h("div", { class: "figures" });
  window = h("div", { class: "message-window", tabindex: 0 });
  /** @type {Wire.Line[]} */
  #lines = [];
  #kept = keeper();

  /** @param {Wire.Line[]} lines @param {boolean} fresh they replace the log */
  hear(lines, fresh) {
    const wanted = lines.filter(
      ({ kind, tab = "main", chart, undone, tone }) =>
        tab === "main" && !chart && !undone && (kind === "say" || tone === "heading"),
    );
    this.#lines = [...(fresh ? [] : this.#lines), ...wanted].slice(-MOST_LINES);
  }

  /**
   * @param {Wire.Note | undefined} scene its text is in the window until somebody speaks
   * @param {Record<string, Wire.Voice>} voices
   * @param {boolean} live whether the voices are of this moment, and so have the newest faces
   */
  draw(scene, voices, live) {
    const opening = this.#lines.findLastIndex(
      ({ kind, text }) => kind === "event" && text === scene?.title,
    );
    const spoken = this.#lines.slice(opening + 1).filter(({ kind }) => kind === "say");
    const last = spoken.at(-1);
    const figures = standing(spoken).map((line, place) => {
      const { name, portrait, speaker = "" } = line;
      const newest = live && portrait && !line.private && voices[speaker]?.portrait;
      const src = fileUrl(newest || portrait);
      if (!src) return null;
      const figure = this.#kept(place, [speakerOf(line)], () => h("img", { draggable: "false" }));
      if (figure.getAttribute("src") !== src) figure.src = src;
      figure.alt = name ?? "";
      figure.className = classes("figure", `place-${place}`, line === last && "speaking-now");
      return figure;
    });
    fill(this.figures, figures);
    const read = scene?.current ? scene.text : "";
    const words = last ?? { kind: "event", name: scene?.title, text: read ?? "" };
    const colour = voices[last?.speaker ?? ""]?.colour;
    this.#kept("window", [JSON.stringify(words), colour], () => this.#say(words, colour));
  }

  /** @param {Wire.Line} line @param {string} [colour] */
  #say({ kind, name, text, result, tone, private: whispered }, colour) {
    this.window.hidden = !text;
    this.window.className = classes(
      "message-window",
      kind !== "say" && "narration",
      whispered && "whispered",
    );
    fill(
      styled(this.window, { "--voice": colour }),
      h("b", { class: "name-plate" }, name),
      h("p", { class: "verbatim" }, text),
      result && h("p", { class: classes("outcome", tone && `was-${tone}`) }, result),
    );
    rewind(this.window);
  }
}
