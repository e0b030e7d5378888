/** Where cells lie. A cell is one unit wide. */

/** @typedef {[x: number, y: number]} Point */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const HEX_RADIUS = 1 / Math.sqrt(3);
const HEX_ROW = 1.5 * HEX_RADIUS;
/** @type {Record<Wire.Board["shape"], Point[]>} */
const CORNERS = {
  square: [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ],
  hex: [0, 1, 2, 3, 4, 5].map((corner) => [
    HEX_RADIUS * Math.sin((corner * Math.PI) / 3),
    HEX_RADIUS * Math.cos((corner * Math.PI) / 3),
  ]),
};

/** Writes a point for a path. @param {Point} point */
const rounded = ([x, y]) => `${Math.round(x * 1000) / 1000} ${Math.round(y * 1000) / 1000}`;

export class Geometry {
  /** @param {Wire.Board["shape"]} shape @param {number} columns @param {number} rows */
  constructor(shape, columns, rows) {
    this.shape = shape;
    this.columns = columns;
    this.rows = rows;
    this.width = shape === "hex" ? columns + 0.5 : columns;
    this.height = shape === "hex" ? rows * HEX_ROW + HEX_RADIUS / 2 : rows;
  }

  /** @returns {Wire.Cell[]} */
  cells() {
    const length = this.columns * this.rows;
    return Array.from({ length }, (_, at) => [at % this.columns, Math.floor(at / this.columns)]);
  }

  /** Names a column, as the engine's cells.py does. @param {number} column @returns {string} */
  columnName(column) {
    const before =
      column < LETTERS.length ? "" : this.columnName(Math.floor(column / LETTERS.length) - 1);
    return before + LETTERS[column % LETTERS.length];
  }

  /** @param {Wire.Cell} cell */
  name([column, row]) {
    return `${this.columnName(column)}${row + 1}`;
  }

  /** @param {Wire.Cell} cell */
  has([column, row]) {
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  /** @param {Wire.Cell} cell @returns {Point} */
  centre([column, row]) {
    if (this.shape === "square") return [column + 0.5, row + 0.5];
    return [column + 0.5 + (row & 1) / 2, HEX_RADIUS + row * HEX_ROW];
  }

  /** Finds the cell whose centre is nearest, unless that is off the map. @param {Point} point */
  cellAt([x, y]) {
    const hex = this.shape === "hex";
    const upper = Math.floor(hex ? (y - HEX_RADIUS) / HEX_ROW : y - 0.5);
    /** @type {Wire.Cell[]} */
    const [a, b] = [upper, upper + 1].map((row) => [Math.floor(hex ? x - (row & 1) / 2 : x), row]);
    /** @param {Wire.Cell} cell */
    const distance = (cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    const nearest = distance(a) <= distance(b) ? a : b;
    return this.has(nearest) ? nearest : undefined;
  }

  /** @param {Wire.Cell} cell */
  #corners(cell) {
    const [x, y] = this.centre(cell);
    return CORNERS[this.shape].map(([dx, dy]) => rounded([x + dx, y + dy]));
  }

  /** Gives SVG path data that covers the cells. @param {Wire.Cell[]} cells */
  area(cells) {
    const corners = CORNERS[this.shape];
    const [[left, top], ...others] = corners;
    const sides = others.map(([x, y], at) => rounded([x - corners[at][0], y - corners[at][1]]));
    const around = `l${sides.join(" ")}Z`;
    const starts = cells.map((cell) => this.centre(cell));
    return starts.map(([x, y]) => `M${rounded([x + left, y + top])}${around}`).join("");
  }

  /**
   * Gives SVG path data for the edges that no two of the cells share.
   * @param {Wire.Cell[]} cells
   */
  outline(cells) {
    const edges = new Set();
    for (const cell of cells)
      this.#corners(cell).forEach((corner, place, corners) => {
        const previous = corners.at(place - 1);
        if (!edges.delete(`M${corner}L${previous}`)) edges.add(`M${previous}L${corner}`);
      });
    return [...edges].join("");
  }
}
