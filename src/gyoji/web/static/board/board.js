/** A map that shows what can be chosen on it, and takes the choice by mouse, touch or keyboard. */

import { groupBy, same } from "../lib/collections.js";
import { classes, fill, h, keeper, setAttribute, svg } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { Cast } from "../widgets/cast.js";
import { openMenu, pick } from "../widgets/menu.js";
import { toneClass } from "../widgets/parts.js";
import { Geometry } from "./geometry.js";
import {
  fogAt,
  fogLayer,
  isFogged,
  legend,
  pictureLayer,
  region,
  terrainAt,
  terrainLayer,
  tokenLayer,
} from "./layers.js";
import { Viewport } from "./viewport.js";

/** @type {Record<string, Wire.Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };

export class BoardView {
  /** @type {Wire.Board} */
  #board = { type: "board", shape: "square", rows: [], legend: {} };
  #geometry = new Geometry("square", 0, 0);
  #cast = new Cast();
  /** @type {Map<string, Offer[]>} by cell */
  #offers = new Map();
  /** @type {Wire.Cell | undefined} */
  #cursor;
  /** @type {Wire.Cell | undefined} where the fighter who acts stands */
  #action;
  #touched = false;
  #kept = keeper();
  #tokens = svg("g");
  #previewed = svg("g");
  #ring = svg("path", { class: "cursor" });
  #legend = h("div", { class: "legend" });
  #readout = h("p", { class: "readout", "aria-live": "polite" });
  #map = svg("svg", {
    class: "map",
    role: "application",
    tabindex: 0,
    "aria-label": t("board.keys"),
    onpointerdown: (event) => (this.#touched = event.pointerType === "touch"),
    onpointermove: (event) => event.pointerType !== "touch" && this.#point(this.#cellUnder(event)),
    onpointerleave: (event) => event.pointerType !== "touch" && this.#point(undefined),
    onclick: (event) => this.#click(event),
    onkeydown: (event) => this.#key(event),
  });
  #viewport = new Viewport(this.#map);

  node = h(
    "section",
    { class: "panel board" },
    this.#map,
    this.#readout,
    h(
      "div",
      { class: "board-foot" },
      this.#legend,
      h(
        "div",
        { class: "zoom", "data-repeats": true },
        iconButton("minus", t("board.out"), () => this.#viewport.zoom(ZOOMS["-"])),
        iconButton("plus", t("board.in"), () => this.#viewport.zoom(ZOOMS["+"])),
        iconButton("fit", t("board.fit"), () => this.#viewport.fit()),
      ),
    ),
  );

  /**
   * @param {Wire.Board} board @param {Cast} cast @param {Offer[]} offers @param {string} [actor]
   * @param {string} [picture] the address of one that lies under the grid
   */
  draw(board, cast, offers, actor, picture) {
    const { shape, rows, tokens = [], zones = [] } = board;
    const geometry = new Geometry(shape, [...(rows[0] ?? "")].length, rows.length);
    [this.#board, this.#geometry, this.#cast] = [board, geometry, cast];
    const placed = offers.filter(({ choice }) => choice.label.cell);
    this.#offers = groupBy(placed, ({ choice }) => String(choice.label.cell));
    const land = JSON.stringify([shape, rows, board.legend]);
    this.#map.classList.toggle("pictured", Boolean(picture));
    fill(
      this.#map,
      picture && this.#kept("picture", [land, picture], () => pictureLayer(picture, geometry)),
      this.#kept("terrain", [land], () => terrainLayer(board, geometry)),
      this.#kept("fog", [land, String(board.fog)], () => fogLayer(board, geometry)),
      this.#kept("zones", [land, board.zones], () =>
        zones.map(({ cells, tone }) => region(`zone ${toneClass(tone)}`, cells, geometry)),
      ),
      this.#reach(actor),
      this.#previewed,
      this.#tokens,
      this.#ring,
    );
    fill(this.#tokens, tokenLayer(tokens, geometry, cast, this.#kept));
    const keys = [land, String(zones.map(({ label, tone }) => [label, tone])), isFogged(board)];
    this.#kept("legend", keys, () => fill(this.#legend, legend(board)));
    this.#viewport.frame(geometry);
    this.#point(this.#touched ? undefined : this.#cursor, true);
    this.#follow(actor);
  }

  /** @param {Wire.Cell} cell */
  isOpenGround(cell) {
    return !this.#tokensAt(cell).some((token) => token.fighter);
  }

  /** Brings the map into sight, and the keyboard to it. Whatever covers it hears the event. */
  present() {
    this.node.dispatchEvent(new Event("present", { bubbles: true }));
    this.node.scrollIntoView({ block: "nearest" });
    this.#map.focus({ preventScroll: true });
  }

  /** Shows what a choice would cover. @param {Wire.Choice} [choice] */
  preview(choice) {
    const { area = [], cell } = choice?.label ?? {};
    const cells = area.length || !cell ? area : [cell];
    this.#kept("preview", [String(cells)], () =>
      fill(this.#previewed, region("preview", cells, this.#geometry)),
    );
  }

  /** @param {string} [actor] */
  #reach(actor) {
    const sideOf = (id = "") => this.#cast.cards.get(id)?.side;
    /** @param {Wire.Token} token */
    const isFoe = ({ fighter }) => fighter && sideOf(fighter) !== sideOf(actor);
    return [...this.#offers.values()].map((here) => {
      const cell = here.find(({ choice }) => !choice.barred)?.choice.label.cell;
      if (!cell) return null;
      const marks = classes(
        "reach",
        this.#tokensAt(cell).some(isFoe) && "target",
        here.some((o) => o.chosen) && "chosen",
      );
      const geometry = this.#geometry;
      return this.#kept(`reach ${cell}`, [marks, geometry.shape], () =>
        svg("path", { class: marks, d: geometry.area([cell]) }),
      );
    });
  }

  /** Keeps the action in sight, without undoing the user's own panning. @param {string} [actor] */
  #follow(actor) {
    const tokens = this.#board.tokens ?? [];
    const acting =
      tokens.find(({ fighter }) => actor && fighter === actor) ??
      tokens.find(({ fighter = "" }) => this.#cast.cards.get(fighter)?.active);
    const cell = acting?.cell ?? this.#action ?? tokens[0]?.cell;
    if (!cell || same(cell, this.#action)) return;
    const first = !this.#action;
    this.#action = cell;
    requestAnimationFrame(() =>
      this.#viewport.reveal(this.#geometry.centre(cell), !first && !this.#offers.size),
    );
  }

  /** @param {Wire.Cell} cell */
  #tokensAt(cell) {
    return this.#board.tokens?.filter((token) => String(token.cell) === String(cell)) ?? [];
  }

  /** @param {MouseEvent} event */
  #cellUnder(event) {
    return this.#geometry.cellAt(this.#viewport.pointAt(event));
  }

  /** @param {Wire.Cell | undefined} cell */
  #point(cell, afresh = false) {
    if (!afresh && same(cell, this.#cursor)) return;
    this.#cursor = cell && this.#geometry.has(cell) ? cell : undefined;
    const here = this.#offers.get(String(cell)) ?? [];
    const open = here.find(({ choice }) => !choice.barred);
    setAttribute(this.#ring, "d", this.#geometry.area(this.#cursor ? [this.#cursor] : []));
    this.#map.classList.toggle("pointing", Boolean(open));
    this.preview(open?.choice);
    this.#readout.textContent = this.#cursor ? this.#describe(this.#cursor, here) : "";
  }

  /** @param {Wire.Cell} cell @param {Offer[]} here */
  #describe(cell, here) {
    const zones =
      this.#board.zones?.filter(({ cells }) => cells.some((each) => same(each, cell))) ?? [];
    const words = [
      [this.#geometry.name(cell)],
      ...this.#tokensAt(cell).map(({ fighter, label, note }) => [
        fighter ? this.#cast.name(fighter) : label,
        note,
      ]),
      [terrainAt(this.#board, cell)?.label, fogAt(this.#board, cell) && t("board.fog")],
      ...zones.map(({ label }) => [label]),
      ...here
        .slice(0, 3)
        .map(({ choice }) => [choice.label.text, choice.barred ?? choice.label.hint]),
    ];
    return words
      .map((parts) => parts.filter(Boolean).join(" "))
      .filter(Boolean)
      .join(" · ");
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.#viewport.dragged) return;
    this.#point(this.#cellUnder(event));
    this.#choose();
  }

  #choose() {
    const here = this.#offers.get(String(this.#cursor)) ?? [];
    // A finger cannot hover, so it sees an area first and confirms in a menu that is clear of it.
    const unseen = this.#touched && here.some(({ choice }) => choice.label.area);
    const near = (unseen ? this.#previewed : this.#ring).getBoundingClientRect();
    (unseen ? openMenu : pick)(here, near, (choice) => this.preview(choice));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.#touched = false;
    if (key in ARROWS) {
      const [column, row] = this.#cursor ?? this.#action ?? [0, 0];
      /** @type {Wire.Cell} */
      const next = [column + ARROWS[key][0], row + ARROWS[key][1]];
      if (this.#geometry.has(next)) this.#point(next);
      this.#viewport.reveal(this.#geometry.centre(next));
    } else if (key in ZOOMS) this.#viewport.zoom(ZOOMS[key]);
    else if (key === "Enter" || key === " ") this.#choose();
    else return;
    event.preventDefault();
  }
}
