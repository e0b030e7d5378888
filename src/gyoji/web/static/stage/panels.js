/** The pictures and texts that lie on the stage. The GM drags them, sizes them and turns them. */

import { clamp } from "../lib/collections.js";
import { classes, fill, h, keeper, styled } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { fileUrl } from "./files.js";
import { openViewer } from "./viewer.js";

/** @typedef {{change: (id: string, panel: Wire.Panel | null) => Promise<unknown>,
 *   tools: (id: string, panel: Wire.Panel) => HTMLElement}} Hand what the GM can do to a panel */

const STAGE_SHAPE = 16 / 9;
const SMALLEST = 4;
const DRAG_PIXELS = 4;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Gives the size of a panel that shows a picture in its own shape, at half the stage's height or width.
 * @param {{width: number, height: number}} picture
 */
export function sizeFor(picture) {
  const sides = [picture.width / STAGE_SHAPE, picture.height];
  const scale = 50 / Math.max(...sides);
  const [width, height] = sides.map((side) => Math.max(SMALLEST, Math.round(10 * side * scale) / 10));
  return { width, height };
}

/**
 * Moves a panel or its far corner, keeping some of it on the stage.
 * @param {Wire.Panel} panel @param {number} right @param {number} down @param {boolean} sizing
 */
function shifted(panel, right, down, sizing) {
  const { x, y, width, height } = panel;
  /** @type {(value: number, least: number, most: number) => number} */
  const within = (value, least, most) => Math.round(10 * clamp(value, least, most)) / 10;
  /** @type {(start: number, size: number) => number} */
  const placed = (start, size) => within(start, Math.max(-100, SMALLEST - size), 100 - SMALLEST);
  /** @type {(start: number, size: number) => number} */
  const sized = (start, size) => within(size, SMALLEST - Math.min(0, start), 300);
  return sizing
    ? { ...panel, width: sized(x, width + right), height: sized(y, height + down) }
    : { ...panel, x: placed(x + right, width), y: placed(y + down, height) };
}

/** @param {HTMLElement} node @param {Wire.Panel} panel */
const place = (node, { x, y, width, height }) =>
  styled(node, { left: `${x}%`, top: `${y}%`, width: `${width}%`, height: `${height}%` });

/** @param {Wire.Panel} panel */
function faceOf({ picture, text, face_down, back_picture }) {
  const src = fileUrl(picture) ?? (face_down ? fileUrl(back_picture) : undefined);
  return src ? h("img", { src, alt: "", draggable: "false" }) : h("p", { class: "verbatim" }, text);
}

export class Panels {
  node = h("div", { class: "stage-panels" });
  /** The buttons for the panel that the GM has picked. */
  tools = h("div", { class: "panel-tools" });
  /** @type {Record<string, Wire.Panel>} */
  #panels = {};
  #picked = "";
  #dragged = "";
  #kept = keeper();

  /** @param {Hand} [hand] */
  constructor(hand) {
    this.hand = hand;
    this.node.onclick = ({ target }) => target === this.node && this.#pick("");
  }

  /** @param {Record<string, Wire.Panel>} panels */
  draw(panels = this.#panels) {
    this.#panels = panels;
    const nodes = Object.entries(panels).map(([id, panel]) => {
      const { picture, text, face_down, back_picture, offstage, locked } = panel;
      const node = this.#kept(id, [], () => this.#element(id));
      const movable = this.hand && !locked;
      const mark = this.hand && (offstage || face_down ? "unseen" : locked && "lock");
      this.#kept(`face ${id}`, [picture, text, face_down, back_picture, movable, mark], () =>
        fill(node, faceOf(panel), mark && icon(mark), movable && h("span", { class: "grip" })),
      );
      const turned = face_down && (this.hand ? "seen-by-gm" : "face-down");
      const state = [turned, offstage && "seen-by-gm", movable && "movable"];
      node.className = classes("stage-panel", ...state, id === this.#picked && "picked");
      node.ariaLabel = text || t(face_down ? "stage.panel.back" : "stage.panel.title");
      node.title = picture ? text : "";
      return id === this.#dragged ? node : place(node, panel);
    });
    fill(this.node, nodes);
    const picked = panels[this.#picked];
    const tools = () => picked && this.hand?.tools(this.#picked, picked);
    fill(this.tools, this.#kept("tools", [this.#picked, JSON.stringify(picked)], tools));
  }

  /** @param {string} id */
  #pick(id) {
    this.#picked = id;
    this.draw();
  }

  /** @param {string} id */
  #element(id) {
    const node = h("div", { role: "button", tabindex: 0 });
    const use = () => {
      const { picture, text } = this.#panels[id];
      if (this.hand) this.#pick(id);
      else if (picture || text) openViewer(t("stage.panel.title"), picture, text);
    };
    node.onclick = use;
    node.onpointerdown = (event) => this.#drag(id, node, event);
    node.onkeydown = (event) => {
      const panel = this.#panels[id];
      if (event.key === "Enter" || event.key === " ") use();
      else if (event.key in ARROWS && this.hand && !panel.locked)
        this.hand.change(id, shifted(panel, ...ARROWS[event.key], event.shiftKey));
      else return;
      event.preventDefault();
    };
    return node;
  }

  /** @param {string} id @param {HTMLElement} node @param {PointerEvent} start */
  #drag(id, node, start) {
    const [from, { hand }] = [this.#panels[id], this];
    if (!hand || from.locked || start.button) return;
    const sizing = start.target instanceof Element && start.target.matches(".grip");
    const stage = this.node.getBoundingClientRect();
    let now = from;
    node.setPointerCapture(start.pointerId);
    node.onpointermove = ({ clientX, clientY, shiftKey }) => {
      const [right, down] = [clientX - start.clientX, clientY - start.clientY];
      if (now === from && Math.hypot(right, down) < DRAG_PIXELS) return;
      this.#dragged = id;
      const across = (100 * right) / stage.width;
      const inShape = sizing && from.picture && !shiftKey;
      const along = inShape ? (across * from.height) / from.width : (100 * down) / stage.height;
      now = shifted(from, across, along, sizing);
      place(node, now);
    };
    node.onlostpointercapture = async () => {
      node.onpointermove = node.onlostpointercapture = null;
      // The scene may have changed meanwhile, and with it the panel that has this id.
      const same = JSON.stringify(this.#panels[id]) === JSON.stringify(from);
      if (now !== from && same) await hand.change(id, now);
      this.#dragged = "";
      this.draw();
    };
  }
}
