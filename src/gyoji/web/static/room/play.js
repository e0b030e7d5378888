/** The game's widgets: what is played on, the fighters, and what is looked up. */

import { BoardView } from "../board/board.js";
import { numbering } from "../lib/collections.js";
import { fill, h, keeper, markMain, styled } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { fileUrl } from "../stage/files.js";
import { Stage } from "../stage/stage.js";
import { sceneOf, Story } from "../story/story.js";
import { drawHand, offeredHand } from "../widgets/cards.js";
import { bringIntoSight } from "../widgets/motion.js";
import { FighterView } from "../widgets/roster.js";
import { drawSkills, drawTable } from "../widgets/tables.js";
import { drawTrack } from "../widgets/track.js";

/** One list for none, so that what is offered nothing is not drawn again. @type {Offer[]} */
const NO_OFFERS = [];

/** @param {Offer[]} offers @param {"cell" | "card"} what */
function offersOf(offers, what) {
  const found = offers.filter(({ choice }) => choice.label[what]);
  return found.length ? found : NO_OFFERS;
}

export class PlayArea {
  #field = h("div", { class: "field-of-play" });
  #reference = h("div", { class: "reference" });
  /** Holds the tables while the stage has the centre. */
  #folded = h("details", { class: "tables-fold" });
  stage = new Stage();
  #roster = h("section", { class: "roster", tabindex: 0, "aria-label": t("room.fighters") });
  #vitals = h("div", { class: "vitals" });
  #centre = h("div", { class: "centre" }, this.#field, this.#reference);
  #awayTitle = h("summary");
  /** The cards of those who are not in the scene. */
  #away = h("details", { class: "elsewhere" });
  node = h("div", { class: "play" }, this.#vitals, this.#roster, this.#centre);
  /** @type {BoardView[]} */
  #boards = [];
  #onCells = NO_OFFERS;
  #onCards = NO_OFFERS;
  /** @type {string | undefined} */
  #actor;
  /** Whose turn it is. @type {string | undefined} */
  #active;
  #kept = keeper();

  /**
   * @param {import("./table.js").Table} table
   * @param {(subject: import("./subject.js").Subject) => unknown} [operate] opens a fighter's controls
   * @param {import("../story/notes.js").Act} [act]
   */
  constructor(table, operate, act) {
    this.table = table;
    this.operate = operate;
    this.act = act;
    this.story = new Story(act);
    this.#centre.prepend(this.stage.node, this.story.node);
  }

  /** Takes in lines of the log, for the next drawing. @param {Wire.Line[]} lines @param {boolean} fresh */
  hear(lines, fresh) {
    this.stage.actors.hear(lines, fresh);
  }

  /** The map on which cells are chosen. @returns {BoardView | undefined} */
  get board() {
    return this.#boards[0];
  }

  /** @param {Offer[]} offers @param {string} [actor] */
  offer(offers, actor) {
    if (actor && actor !== this.#actor) this.#follow(actor);
    const onCells = offersOf(offers, "cell");
    // The map must be in sight when a cell comes to be chosen on it.
    if (this.board && onCells.length && !this.#onCells.length) this.stage.show(false);
    [this.#onCells, this.#onCards, this.#actor] = [onCells, offersOf(offers, "card"), actor];
    this.#drawField();
  }

  draw() {
    const { widgets } = this.table.view;
    const count = widgets.filter(({ type }) => type === "board").length;
    this.#boards = Array.from(
      { length: count },
      (_, place) => this.#boards[place] ?? new BoardView(),
    );
    const standing = this.#drawStage();
    const staged = standing === "centre";
    this.story.draw(widgets, this.table.isGm, standing !== "folded");
    markMain(this.node, "with-board", this.board);
    markMain(this.node, "with-rows", widgets.some((widget) => widget.type === "track" && widget.rows));
    this.#drawField();
    this.#drawRoster();
    const active = [...this.table.cast.cards.values()].find((card) => card.active)?.id;
    if (active && active !== this.#active) this.#follow(this.#actor ?? active);
    this.#active = active;
    const tables = widgets.map((widget, place) =>
      this.#kept(`table ${place}`, [widget], () =>
        widget.type === "skills"
          ? drawSkills(widget)
          : widget.type === "table" && drawTable(widget),
      ),
    );
    const titles = widgets.flatMap((w) => (w.type === "skills" || w.type === "table" ? w.title : []));
    const title = this.#kept("tables", [String(titles)], () => h("summary", {}, titles.join(" · ")));
    fill(this.#folded, title, staged && tables);
    fill(this.#reference, staged ? titles.length > 0 && this.#folded : tables);
  }

  /** Tells how the stage stands. It has the centre in talk, which it shares with any map. */
  #drawStage() {
    const { view } = this.table;
    const scene = sceneOf(view.widgets);
    const talk = view.widgets.some((widget) => widget.type === "notes" && widget.talk);
    // Outside the GM's own scenes, a track means that the players have started a fight.
    const duel = !scene?.current && view.widgets.some(({ type }) => type === "track");
    const staged = talk && !duel && !this.board;
    const overMap = talk && scene?.current && this.board;
    const standing = staged ? "centre" : overMap ? "over map" : "folded";
    this.stage.draw(view, scene, standing);
    const backdrop = !staged && fileUrl(view.stage?.picture);
    for (const node of [this.node, this.#centre])
      styled(node, { "--backdrop": backdrop ? `url("${backdrop}")` : "" });
    this.node.classList.toggle("backed", Boolean(backdrop));
    return standing;
  }

  #drawField() {
    const { cast, view } = this.table;
    const boards = [...this.#boards];
    const withCells = view.widgets.find(({ type }) => type === (this.board ? "board" : "track"));
    const hands = view.widgets.filter((widget) => widget.type === "hand");
    const withCards = offeredHand(hands, this.#onCards);
    const picture = fileUrl(view.stage?.map_picture);
    const numbered = numbering();
    const nodes = view.widgets.map((widget, place) => {
      const board = widget.type === "board" && boards.shift();
      const offers =
        widget === withCells ? this.#onCells : widget === withCards ? this.#onCards : NO_OFFERS;
      const name = numbered("title" in widget ? `${widget.type} ${widget.title}` : widget.type);
      const kept = this.#kept(`elements of ${name}`, [], keeper);
      const others = widget.type === "hand" ? [] : [cast, this.#actor, picture];
      return this.#kept(`field ${place}`, [widget, offers, ...others], () => {
        if (widget.type === "hand") return drawHand(widget, offers, kept);
        if (widget.type === "track") return drawTrack(widget, cast, offers, kept);
        if (!board) return null;
        board.draw(widget, cast, offers, this.#actor, picture);
        return board.node;
      });
    });
    fill(this.#field, nodes);
  }

  #drawRoster() {
    const { cast, isGm } = this.table;
    const own = new Map(isGm ? [] : this.table.speakers);
    const ordered = [...cast.cards.values()].sort(
      (a, b) => Number(own.has(b.id)) - Number(own.has(a.id)),
    );
    const drawn = ordered.map((card) => {
      const view = this.#kept(`fighter ${card.id}`, [], () => this.#fighterView(card.id));
      const operable = Boolean(this.operate) && (isGm || own.has(card.id));
      view.draw(card, cast, this.#playerOf(card.id), operable);
      return { absent: card.absent, whole: view.whole, brief: view.brief };
    });
    const present = drawn.filter(({ absent }) => !absent);
    const away = drawn.filter(({ absent }) => absent).map(({ whole }) => whole);
    this.#awayTitle.textContent = t("story.away", { count: away.length });
    fill(this.#away, this.#awayTitle, away);
    fill(
      this.#roster,
      present.map(({ whole }) => whole),
      away.length > 0 && this.#away,
    );
    fill(
      this.#vitals,
      present.map(({ brief }) => brief),
    );
  }

  /** @param {string} id */
  #fighterView(id) {
    /** @type {import("../widgets/roster.js").Operate} */
    const operate = (gauge) => {
      const card = this.table.cast.cards.get(id);
      return card && this.operate?.({ card, gauge });
    };
    return new FighterView(id, operate, this.act);
  }

  /** Shows a fighter's card, and their place on a track. A map does its own. @param {string} fighter */
  #follow(fighter) {
    const id = CSS.escape(fighter);
    requestAnimationFrame(() => {
      const card = this.#roster.querySelector(`[data-fighter="${id}"]`);
      // scrollIntoView would also move a phone's map out of sight.
      if (card instanceof HTMLElement)
        this.#roster.scrollTop = card.offsetTop - (this.#roster.clientHeight - card.clientHeight) / 2;
      bringIntoSight(this.#field.querySelector(`.slot:has([data-piece="${id}"])`));
    });
  }

  /** @param {string} fighter */
  #playerOf(fighter) {
    const seat = this.table.view.seats.find(({ fighters }) => fighters?.includes(fighter));
    if (seat?.bots?.includes(fighter)) return t("fighter.bot");
    return seat?.id === this.table.seat ? t("fighter.yours") : "";
  }
}
