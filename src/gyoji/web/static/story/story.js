/** The story at the table: the scene in hand, and tabs for all else that a seat can reread. */

import { button, classes, fill, h, keeper, markMain } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { actionRow, drawNote } from "./notes.js";

/** The control with which the GM adds to each tab. @type {Record<string, string>} */
const ADDERS = { handouts: "write_handout", scenes: "write_scene", offstage: "add" };

/** Finds the scene in hand. @param {Wire.Widget[]} widgets */
export const sceneOf = (widgets) =>
  widgets
    .flatMap((widget) => (widget.type === "notes" && widget.kind === "story" ? widget.notes : []))
    .find(({ id }) => id === "scene");

export class Story {
  #scene = h("section", { class: "panel scene" });
  #tabs = h("div", { class: "story-tabs" });
  #page = h("div", { class: "story-page" });
  #binder = h("section", { class: "panel binder", "aria-label": t("story.title") });
  node = h("div", { class: "story" });
  /** The kind of notes that is open, or "" for none. */
  #open = "";
  /** @type {boolean | undefined} */
  #talking;
  /** @type {string | undefined} */
  #title;
  /** The handouts as they were when last in sight. @type {string | undefined} */
  #read;
  #kept = keeper();

  /** @param {import("./notes.js").Act} [act] */
  constructor(act) {
    this.act = act;
    this.#binder.append(this.#tabs, this.#page);
  }

  /**
   * @param {Wire.Widget[]} widgets @param {boolean} isGm
   * @param {boolean} staged the stage reads the scene's text out, so here it is folded
   */
  draw(widgets, isGm, staged) {
    const all = widgets.filter((widget) => widget.type === "notes");
    const scene = all.find(({ kind }) => kind === "story")?.notes.find(({ current }) => current);
    const pages = all
      .map((page) => ({ ...page, notes: page.notes.filter((note) => note !== scene) }))
      .filter(({ kind, notes }) => notes.length || kind !== "story");
    // A fight or a map needs the room; talk has it to spare.
    if (this.#talking !== Boolean(scene)) {
      const spare = scene && !widgets.some(({ type }) => type === "board");
      this.#open = spare ? (isGm ? "scenes" : "handouts") : "";
    }
    this.#talking = Boolean(scene);
    this.node.className = classes("story", scene && "talking");
    markMain(this.node, "in-talk", scene);
    const opened = scene && scene.title !== this.#title;
    this.#title = scene?.title;
    this.#scene.classList.toggle("staged", staged);
    fill(this.#scene, scene && this.#note(scene, staged));
    this.#drawBinder(pages, isGm);
    fill(this.node, scene && this.#scene, pages.length > 0 && this.#binder);
    if (opened && !staged) this.#scene.scrollIntoView({ block: "nearest" });
  }

  /** @param {Wire.Note} note */
  #note(note, folded = false) {
    const draw = () => drawNote(note, this.act, folded);
    return this.#kept(`note ${note.id}`, [JSON.stringify(note), folded], draw);
  }

  /** @param {Wire.Notes[]} pages @param {boolean} isGm */
  #drawBinder(pages, isGm) {
    const open = pages.find(({ kind }) => kind === this.#open);
    const handouts = JSON.stringify(pages.find(({ kind }) => kind === "handouts") ?? null);
    if (isGm || open?.kind === "handouts" || !this.#read) this.#read = handouts;
    this.#redraw = () => this.#drawBinder(pages, isGm);
    const tabs = pages.map((page) => {
      const tab = this.#kept(`tab ${page.kind}`, [], () => button("", () => this.#turn(page.kind)));
      const counted = page.kind !== "story";
      fill(tab, page.title, counted && h("span", { class: "badge" }, page.notes.length));
      tab.dataset.kind = page.kind;
      tab.ariaExpanded = String(page === open);
      tab.classList.toggle("news", page.kind === "handouts" && this.#read !== handouts);
      return tab;
    });
    fill(this.#tabs, tabs);
    this.#page.dataset.kind = open?.kind ?? "";
    fill(
      this.#page,
      open?.notes.map((note) => this.#note(note)),
      open && isGm && this.#adder(open.kind),
    );
  }

  #redraw = () => {};

  /** Opens a tab, or folds the open one away. @param {string} kind */
  #turn(kind) {
    this.#open = this.#open === kind ? "" : kind;
    this.#redraw();
  }

  /** @param {string} kind */
  #adder(kind) {
    const control = ADDERS[kind];
    const adding = () => [{ label: t(`story.add.${kind}`), control, values: {}, ready: false }];
    return control && this.#kept(`add ${kind}`, [], () => actionRow(adding(), this.act));
  }
}
