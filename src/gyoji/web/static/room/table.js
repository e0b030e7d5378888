/** The table as this seat knows it, which every part of the page draws from. */

import { toast } from "../lib/overlays.js";
import { patched } from "../lib/patches.js";
import { t } from "../lib/words.js";
import { Cast } from "../widgets/cast.js";
import { Connection } from "./connection.js";

/** With a name, the id of someone who has no sheet and whom the GM speaks as. */
export const SHEETLESS = "~";

export class Table {
  room = location.pathname.split("/")[2];
  token = location.hash.slice(1);
  /** What this seat sees. It is whole from the first update on. */
  view = /** @type {Wire.View} */ ({});
  cast = new Cast();
  /** When the countdown runs out, by `performance.now`. */
  deadline = 0;
  #connection;

  /**
   * @param {(update: Wire.Update) => void} changed
   * @param {(status: import("./connection.js").Status, why?: string) => void} status
   */
  constructor(changed, status) {
    this.#connection = new Connection(this.room, this.token, {
      status,
      trouble: toast,
      update: (update) => {
        this.#absorb(update);
        changed(update);
      },
    });
  }

  /** @param {Wire.Update} update */
  #absorb(update) {
    const widgets = patched(update.widgets, this.view.widgets);
    if (update.welcome) this.view.odds = null; // they belong to a connection
    this.view = { ...this.view, ...update, widgets };
    if (update.countdown)
      this.deadline = performance.now() + 1000 * (update.countdown.seconds ?? 0);
    if (!update.widgets && !update.voices) return;
    const cards = widgets.flatMap((widget) => (widget.type === "roster" ? widget.cards : []));
    this.cast = new Cast(cards, this.view.voices, this.cast);
  }

  /** @type {Send} */
  send = async (request) => {
    const reply = await this.#connection.request(request);
    if (reply.type === "done") return reply;
    toast(reply.text);
    return undefined;
  };

  get seat() {
    return this.view.welcome.seat;
  }

  get isGm() {
    return this.seat === "gm";
  }

  get isSpectator() {
    return this.seat === "spectator";
  }

  /** A seat's name, with its one character's if that is another. @param {Wire.Seat} seat */
  nameOf({ id, name, fighters = [] }) {
    const character = id !== "gm" && fighters.length === 1 && this.cast.cards.get(fighters[0])?.name;
    return character && character !== name ? t("seat.playing", { name, character }) : name;
  }

  /** The names that this seat can speak under, by id. @returns {[string, string][]} */
  get speakers() {
    const own = this.view.seats.find((seat) => seat.id === this.seat);
    if (!own) return [];
    /** @type {[string, string][]} */
    const fighters = (own.fighters ?? [])
      .filter((id) => this.cast.cards.has(id))
      .map((id) => [id, this.cast.name(id)]);
    /** @type {[string, string][]} */
    const sheetless = Object.keys(this.view.voices)
      .filter((id) => id.startsWith(SHEETLESS))
      .map((id) => [id, id.slice(SHEETLESS.length)]);
    if (this.isGm) return [[own.id, own.name], ...fighters, ...sheetless];
    return fighters.some(([, name]) => name === own.name)
      ? fighters
      : [...fighters, [own.id, own.name]];
  }
}
