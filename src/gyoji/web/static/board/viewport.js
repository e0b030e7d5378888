/** Panning and zooming an SVG by drag, wheel and pinch. */

import { clamp } from "../lib/collections.js";
import { styled } from "../lib/dom.js";

/** @import { Point } from "./geometry.js" */

const LARGEST_CELL = 96; // pixels
const LARGEST_FITTED_CELL = 64;
const SMALLEST_USABLE_CELL = 20;
const CLOSE_UP_CELL = 34;
const DRAG_PIXELS = 6;
const MARGIN = 0.45; // cells, for the rulers

export class Viewport {
  /** Whether the last press moved the map, and so was no click. */
  dragged = false;
  #size = { width: 1, height: 1 };
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {number | undefined} pixels to a cell, once the user has chosen; 0 fits the map */
  #chosenScale;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();

  /** @param {SVGSVGElement} element */
  constructor(element) {
    this.element = element;
    new ResizeObserver(() => this.#apply()).observe(element);
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      this.dragged = !event.isPrimary;
      this.#pointers.set(event.pointerId, event);
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("lostpointercapture", (event) =>
      this.#pointers.delete(event.pointerId),
    );
  }

  /** @param {{width: number, height: number}} size of the map, in cells */
  frame({ width, height }) {
    this.#size = { width, height };
    this.#apply();
  }

  get #fittingScale() {
    const { clientWidth, clientHeight } = this.element;
    const { width, height } = this.#size;
    return Math.min(
      clientWidth / (width + 2 * MARGIN),
      clientHeight / (height + 2 * MARGIN),
      LARGEST_FITTED_CELL,
    );
  }

  get scale() {
    const fitting = this.#fittingScale;
    const first = fitting < SMALLEST_USABLE_CELL ? CLOSE_UP_CELL : fitting;
    return clamp(this.#chosenScale ?? first, fitting, LARGEST_CELL);
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {Point} */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  /** @param {number} factor @param {Point} fixed stays where it is on the screen */
  zoom(factor, fixed = this.#centre) {
    const before = this.scale;
    this.#chosenScale = before * factor;
    const shrink = before / this.scale;
    const [x, y] = this.#centre;
    this.#centre = [fixed[0] + (x - fixed[0]) * shrink, fixed[1] + (y - fixed[1]) * shrink];
    this.#apply();
  }

  fit() {
    this.#chosenScale = 0;
    this.#apply();
  }

  /** Brings a point to the middle if it is near the edge or beyond. @param {Point} point */
  reveal(point) {
    const { x, y, width, height } = this.element.viewBox.baseVal;
    const [across, down] = [point[0] - x, point[1] - y];
    if (Math.min(across, down, width - across, height - down) < 2) this.#centre = point;
    this.#apply();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(-clamp(event.deltaY, -50, 50) / 250), this.pointAt(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy] = [event.x - last.x, event.y - last.y];
    this.dragged ||= Math.hypot(dx, dy) > DRAG_PIXELS;
    if (!this.dragged) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const span = (/** @type {PointerEvent} */ to) =>
        Math.hypot(to.x - other.x, to.y - other.y) || 1;
      return this.zoom(span(event) / span(last), this.pointAt(other));
    }
    this.#centre = [this.#centre[0] - dx / this.scale, this.#centre[1] - dy / this.scale];
    this.#apply();
  }

  #apply() {
    const { scale, element } = this;
    if (!scale) return; // not on the screen
    const [width, height] = [element.clientWidth / scale, element.clientHeight / scale];
    /** @param {number} at @param {number} seen @param {number} whole */
    const within = (at, seen, whole) =>
      seen >= whole ? whole / 2 : clamp(at, seen / 2 - MARGIN, whole - seen / 2 + MARGIN);
    const x = within(this.#centre[0], width, this.#size.width);
    const y = within(this.#centre[1], height, this.#size.height);
    this.#centre = [x, y];
    const [left, top] = [x - width / 2, y - height / 2];
    element.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    styled(element, {
      "--panned-across": `${Math.max(0, left + MARGIN)}px`,
      "--panned-down": `${Math.max(0, top + MARGIN)}px`,
    });
    element.classList.toggle("whole", scale <= this.#fittingScale);
  }
}
