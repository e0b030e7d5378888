/** Painting a map, and placing the fighters on it. */

import { Geometry } from "../board/geometry.js";
import { legend, terrainLayer, tokenLayer } from "../board/layers.js";
import { clamp } from "../lib/collections.js";
import { button, fill, h, keeper, labelled, styled, svg } from "../lib/dom.js";
import { folded } from "../lib/input.js";
import { toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { Cast } from "../widgets/cast.js";
import { addButton } from "./fields.js";
import { placesOn } from "./pieces.js";
import { gathered } from "./slots.js";

/** @import { Form } from "./form.js" */
/** @import { Holder } from "./pieces.js" */

const LONGEST_SIDE = 64;
const FIRST_SIDE = 10;
const STEPS_IN_A_CELL = 4; // of a stroke
const MOST_COPIES = 100;
const MARGIN = 0.5; // for the rulers
/** @type {Record<string, Wire.Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Painter {
  #drawing = svg("g");
  #cursor = svg("path", { class: "cursor" });
  #refused = ""; // the cell last found taken, so that a drag over it tells of it once

  /** @param {Form} form @param {Prep.Painted} node @param {Prep.Slot} slot @param {Holder} [holder] */
  constructor(form, node, slot, holder) {
    this.form = form;
    this.node = node;
    this.slot = slot;
    this.places = placesOn(form, node, holder);
    const own = gathered(form.scope, node.own).filter(({ mark }) => mark);
    /** @type {Map<string, Wire.Terrain>} */
    this.terrain = new Map(node.legend);
    for (const { mark, name, look } of own) this.terrain.set(mark, { label: name, look });
    this.bare = node.legend[0][0];
    /**
     * The painter's state. Its tool is a mark, or a fighter's place in the list.
     * @type {{tool: string | number, cell: Wire.Cell}}
     */
    this.state = form.memory.get(slot.place) ?? { tool: node.legend[1][0], cell: [0, 0] };
    form.memory.set(slot.place, this.state);
    this.geometry = new Geometry(node.shape, [...(this.rows[0] ?? "")].length, this.rows.length);
  }

  /** @returns {string[]} */
  get rows() {
    const value = this.slot.get() ?? (this.node.rows ? [] : "");
    return (this.node.rows ? value : value.split("\n")).filter(Boolean);
  }

  /** @param {string[]} rows */
  #written(rows) {
    return this.node.rows ? rows : rows.join("\n");
  }

  /** @param {number} columns @param {number} length */
  resize(columns, length) {
    const old = this.rows.map((row) => [...row]);
    const row = (/** @type {number} */ y) =>
      Array.from({ length: columns }, (_, x) => old[y]?.[x] ?? this.bare).join("");
    this.form.change(this.slot, this.#written(Array.from({ length }, (_, y) => row(y))));
  }

  /** Uses the tool on the cells of a stroke. @param {Wire.Cell[]} cells */
  #apply(cells) {
    const [{ tool }, last] = [this.state, cells.at(-1)];
    if (!last) return;
    this.state.cell = last;
    if (typeof tool === "string") {
      const rows = this.rows.map((row) => [...row]);
      for (const [x, y] of cells) rows[y][x] = tool;
      this.slot.set(this.#written(rows.map((row) => row.join(""))));
    } else this.#place(tool, this.geometry.name(last));
    this.#paint();
  }

  /** @param {number} fighter @param {string} cell */
  #place(fighter, cell) {
    const pieces = this.#pieces();
    const piece = pieces[fighter];
    /** @param {typeof piece} other */
    const meets = (other) =>
      other !== piece && folded(other.at) === folded(cell) && !other.later && !piece.later;
    const holder = piece && this.node.alone && pieces.find(meets);
    if (holder && this.#refused !== cell) toast(t("prepare.map.taken", { cell, who: holder.name }));
    this.#refused = holder ? cell : "";
    if (piece && !holder) this.places?.put(fighter, cell);
  }

  #pieces() {
    const { places, form } = this;
    if (!places) return [];
    return gathered(form.scope, "fighters").map((sheet, place) => ({
      name: String(sheet.name || t("prepare.unnamed")),
      side: String(sheet.side ?? form.service.kindOf(sheet)),
      at: String(places.of(place) ?? ""),
      count: clamp(Math.round(Number(sheet.count)) || 1, 1, MOST_COPIES),
      later: Boolean(sheet.offstage) && !places.ofScene, // by when the cell may be free
    }));
  }

  /** @param {string[]} rows @param {Iterable<[string, Wire.Terrain]>} terrain @returns {Wire.Board} */
  #board(rows, terrain) {
    return { type: "board", shape: this.node.shape, rows, legend: Object.fromEntries(terrain) };
  }

  #paint() {
    const { geometry } = this;
    const cells = new Map(geometry.cells().map((cell) => [folded(geometry.name(cell)), cell]));
    const pieces = this.#pieces().flatMap(({ name, side, at, count }, place) =>
      Array.from({ length: count }, (_, copy) => ({
        id: `f${place}-${copy}`,
        name: count > 1 ? `${name} ${copy + 1}` : name,
        side,
        at,
      })),
    );
    const tokens = pieces.flatMap(({ id, at }) => {
      const cell = cells.get(folded(at));
      return cell ? [{ cell, fighter: id }] : [];
    });
    const ground = terrainLayer(this.#board(this.rows, this.terrain), geometry);
    fill(this.#drawing, ground, tokenLayer(tokens, geometry, new Cast(pieces), keeper()));
    this.#cursor.setAttribute("d", geometry.area([this.state.cell]));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [x, y] = this.state.cell;
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const { columns, rows } = this.geometry;
    const uses = event.key === "Enter" || event.key === " ";
    if (!uses && !(event.key in ARROWS)) return;
    event.preventDefault();
    this.state.cell = [clamp(x + dx, 0, columns - 1), clamp(y + dy, 0, rows - 1)];
    if (!uses) return this.#paint();
    this.form.mark();
    this.#apply([this.state.cell]);
    this.form.draw();
  }

  #canvas() {
    const { width, height } = this.geometry;
    const viewBox = `${-MARGIN} ${-MARGIN} ${width + MARGIN + 0.1} ${height + MARGIN + 0.1}`;
    const marks = { class: "map", viewBox, tabindex: 0, role: "application" };
    const canvas = svg(
      "svg",
      { ...marks, "aria-label": t("prepare.map.keys") },
      this.#drawing,
      this.#cursor,
    );
    /** @type {DOMPoint | undefined} where the pointer last was */
    let from;
    /** A quick drag reports few points, so the cells between them count too. @param {PointerEvent} event */
    const stroke = (event) => {
      const to = new DOMPoint(event.x, event.y).matrixTransform(canvas.getScreenCTM()?.inverse());
      const { x, y } = from ?? to;
      const length = Math.ceil(Math.hypot(to.x - x, to.y - y) * STEPS_IN_A_CELL) + 1;
      const cells = Array.from({ length }, (_, step) => {
        const share = (step + 1) / length;
        return this.geometry.cellAt([x + (to.x - x) * share, y + (to.y - y) * share]);
      });
      from = to;
      this.#apply(cells.filter((cell) => cell !== undefined));
    };
    canvas.onpointerdown = (event) => {
      from = undefined;
      canvas.setPointerCapture(event.pointerId);
      this.form.painting = true;
      this.form.mark();
      stroke(event);
    };
    canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && stroke(event);
    canvas.onpointerup = canvas.onpointercancel = () => {
      this.form.painting = false;
      this.form.draw(); // a fighter's own field shows their place too
    };
    canvas.onkeydown = (event) => this.#key(event);
    return styled(canvas, { "max-width": `${(width + MARGIN) * 44}px` });
  }

  /** @param {string | number} tool @param {import("../lib/dom.js").Child} label */
  #tool(tool, label) {
    const take = () => {
      this.state.tool = tool;
      this.form.draw();
    };
    return button(label, take, { "aria-pressed": this.state.tool === tool });
  }

  /** @param {string} title @param {number} value @param {(size: number) => void} set */
  #side(title, value, set) {
    const box = h("input", { type: "number", min: 1, max: LONGEST_SIDE, value });
    // Later, since drawing the form again takes the box away, which must not happen as it blurs.
    box.onchange = () =>
      setTimeout(() => set(clamp(Math.round(box.valueAsNumber) || value, 1, LONGEST_SIDE)));
    return labelled(title, box);
  }

  draw() {
    const { columns, rows } = this.geometry;
    const brushes = [...this.terrain].map(([mark, terrain]) =>
      this.#tool(
        mark,
        legend(this.#board([mark], [[mark, terrain]])).find(Boolean) || terrain.label,
      ),
    );
    const placers = () => {
      this.#paint();
      return this.#pieces().map(({ name, count, at }, place) =>
        this.#tool(place, [name, count > 1 && `×${count}`, at].filter(Boolean).join(" ")),
      );
    };
    const removable = !this.slot.fallback?.length;
    const tools = h(
      "div",
      { class: "stack" },
      h("small", {}, t("prepare.map.paint")),
      h("div", { class: "row legend" }, brushes),
      this.places && h("small", {}, t("prepare.map.place")),
      this.places && this.node.alone && h("small", {}, t("prepare.map.copies")),
      h(
        "div",
        { class: "row" },
        this.form.live(() => this.#pieces(), placers),
      ),
      h(
        "div",
        { class: "row sizes" },
        this.#side(t("prepare.map.width"), columns, (size) => this.resize(size, rows)),
        this.#side(t("prepare.map.height"), rows, (size) => this.resize(columns, size)),
        removable && button(t("prepare.map.remove"), () => this.resize(0, 0)),
      ),
    );
    return h("div", { class: "painter" }, this.#canvas(), tools);
  }
}

/** @param {Form} form @param {Prep.Painted} node @param {Prep.Slot} slot @param {Holder} [holder] */
export function painter(form, node, slot, holder) {
  const made = new Painter(form, node, slot, holder);
  if (made.rows.length) return made.draw();
  return addButton(t("prepare.map.add"), () => made.resize(FIRST_SIDE, FIRST_SIDE));
}
