/** Panning and zooming an SVG by drag, wheel and pinch. */

import { clamp } from "../lib/collections.js";
import { setAttribute } from "../lib/dom.js";
import { slideFrom } from "../widgets/motion.js";

/** @import { Point } from "./geometry.js" */

const LARGEST_CELL = 96; // pixels
const LARGEST_FITTED_CELL = 64;
const BY_FINGER = matchMedia("(pointer: coarse)").matches;
const SMALLEST_USABLE_CELL = BY_FINGER ? 44 : 20;
const CLOSE_UP_CELL = BY_FINGER ? 44 : 34;
const DRAG_PIXELS = 6;
const EDGE = 2; // cells
const MARGIN = 0.45; // cells, for the rulers

export class Viewport {
  /** Whether the last press moved the map, and so was no click. */
  dragged = false;
  #size = { width: 1, height: 1 };
  /** The element's size in pixels. Asking it would lay the page out in the middle of a drawing. */
  #box = { width: 0, height: 0 };
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {number | undefined} pixels to a cell, once the user has chosen; 0 fits the map */
  #chosenScale;
  /** The least height that the map has had in this window, which is the part that it counts on. */
  #steady = { window: "", height: 0 };
  /** @type {Point | undefined} what to keep in sight, until the user moves the map */
  #followed;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();

  /** @param {SVGSVGElement} element */
  constructor(element) {
    this.element = element;
    new ResizeObserver(() => this.#resized()).observe(element);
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

  #resized() {
    const { clientWidth: width, clientHeight: height } = this.element;
    // When the stage above it folds, the map moves anyway, and may take the room that is freed.
    const window = `${width} ${innerHeight} ${this.element.closest("section")?.offsetTop}`;
    if (height && (window !== this.#steady.window || height < this.#steady.height))
      this.#steady = { window, height };
    this.#box = { width, height };
    this.#keepInSight();
  }

  /** Stays the same as prompts come and go, so that no cell moves under the pointer. */
  get #height() {
    return this.#steady.height;
  }

  get #fittingScale() {
    const { width, height } = this.#size;
    return Math.min(
      this.#box.width / (width + 2 * MARGIN),
      this.#height / (height + 2 * MARGIN),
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
    this.#followed = undefined;
    const shrink = before / this.scale;
    const [x, y] = this.#centre;
    this.#centre = [fixed[0] + (x - fixed[0]) * shrink, fixed[1] + (y - fixed[1]) * shrink];
    this.#apply();
  }

  fit() {
    this.#chosenScale = 0;
    this.#steady.window = "";
    this.#resized();
  }

  /**
   * Brings a point to the middle if it is near the edge or beyond.
   * @param {Point} point @param {boolean} [gliding] only while there is nothing to aim at
   */
  reveal(point, gliding = false) {
    const [x, y] = this.#centre;
    this.#followed = point;
    this.#keepInSight();
    if (!gliding) return;
    for (const layer of this.element.children)
      slideFrom(layer, [this.#centre[0] - x, this.#centre[1] - y]);
  }

  #keepInSight() {
    if (!this.#box.height) return; // not on the screen
    const seen = [this.#box.width, this.#height].map((pixels) => pixels / this.scale);
    const nearEdge = this.#followed?.some(
      (at, axis) => seen[axis] / 2 - Math.abs(at - this.#centre[axis]) < EDGE,
    );
    if (this.#followed && nearEdge) this.#centre = this.#followed;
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
    this.#followed = undefined;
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
    if (!this.#box.height) return;
    const [width, height] = [this.#box.width / scale, this.#height / scale];
    /** @param {number} at @param {number} seen @param {number} whole */
    const within = (at, seen, whole) =>
      seen >= whole ? whole / 2 : clamp(at, seen / 2 - MARGIN, whole - seen / 2 + MARGIN);
    const x = within(this.#centre[0], width, this.#size.width);
    const y = within(this.#centre[1], height, this.#size.height);
    this.#centre = [x, y];
    const [left, top] = [x - width / 2, y - height / 2];
    setAttribute(element, "viewBox", `${left} ${top} ${width} ${this.#box.height / scale}`);
    // The rulers stay at the edges of a map that has been panned.
    const [across, down] = [left, top].map((edge) => Math.max(0, edge + MARGIN));
    setAttribute(element.querySelector(".column-names"), "transform", `translate(0 ${down})`);
    setAttribute(element.querySelector(".row-names"), "transform", `translate(${across})`);
    element.classList.toggle("whole", scale <= this.#fittingScale);
  }
}
