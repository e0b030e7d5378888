/** Painting a map, and placing the fighters on it. */

import { Geometry } from "../board/geometry.js";
import { legend, terrainLayer, tokenLayer } from "../board/layers.js";
import { clamp } from "../lib/collections.js";
import { button, elementKeeper, fill, h, labelled, styled, svg } from "../lib/dom.js";
import { folded } from "../lib/input.js";
import { t } from "../lib/words.js";
import { Cast } from "../widgets/cast.js";
import { addButton } from "./fields.js";
import { placesOn } from "./pieces.js";
import { gathered } from "./slots.js";

/** @import { Form } from "./form.js" */
/** @import { Holder } from "./pieces.js" */

const LONGEST_SIDE = 64;
const FIRST_SIDE = 10;
const MARGIN = 0.5; // for the rulers
/** @type {Record<string, Wire.Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Painter {
  #drawing = svg("g");
  #cursor = svg("path", { class: "cursor" });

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

  /** @param {Wire.Cell | undefined} cell */
  #apply(cell) {
    if (!cell) return;
    const { tool } = this.state;
    const [[x, y], { rows }] = [cell, this];
    this.state.cell = cell;
    if (typeof tool === "string")
      this.slot.set(this.#written(rows.with(y, [...rows[y]].with(x, tool).join(""))));
    else if (this.#pieces()[tool]) this.places?.put(tool, this.geometry.name(cell));
    this.#paint();
  }

  /** @returns {{id: string, name: string, side: string, at: string}[]} */
  #pieces() {
    const { places, form } = this;
    if (!places) return [];
    return gathered(form.scope, "fighters").map((sheet, id) => ({
      id: `f${id}`,
      name: sheet.name || t("prepare.unnamed"),
      side: sheet.side ?? form.service.kindOf(sheet),
      at: String(places.of(id) ?? ""),
    }));
  }

  /** @param {string[]} rows @param {Iterable<[string, Wire.Terrain]>} terrain @returns {Wire.Board} */
  #board(rows, terrain) {
    return { type: "board", shape: this.node.shape, rows, legend: Object.fromEntries(terrain) };
  }

  #paint() {
    const { geometry } = this;
    const cells = new Map(geometry.cells().map((cell) => [folded(geometry.name(cell)), cell]));
    const pieces = this.#pieces();
    const tokens = pieces.flatMap(({ id, at }) => {
      const cell = cells.get(folded(at));
      return cell ? [{ cell, fighter: id }] : [];
    });
    const ground = terrainLayer(this.#board(this.rows, this.terrain), geometry);
    fill(this.#drawing, ground, tokenLayer(tokens, geometry, new Cast(pieces), elementKeeper()));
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
    this.#apply(this.state.cell);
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
    /** @param {PointerEvent} event */
    const stroke = (event) => {
      const point = new DOMPoint(event.x, event.y).matrixTransform(
        canvas.getScreenCTM()?.inverse(),
      );
      this.#apply(this.geometry.cellAt([point.x, point.y]));
    };
    canvas.onpointerdown = (event) => {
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
      return this.#pieces().map(({ name, at }, place) => this.#tool(place, `${name} ${at}`.trim()));
    };
    const removable = !this.slot.fallback?.length;
    const tools = h(
      "div",
      { class: "stack" },
      h("small", {}, t("prepare.map.paint")),
      h("div", { class: "row legend" }, brushes),
      this.places && h("small", {}, t("prepare.map.place")),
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
