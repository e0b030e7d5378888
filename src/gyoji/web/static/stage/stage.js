/** The stage: the scene's picture, the panels on it, those who speak, and the pinned note. */

import { button, fill, h, keeper } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { Actors } from "./actors.js";
import { fileUrl } from "./files.js";
import { Panels } from "./panels.js";

/** @typedef {{hand?: import("./panels.js").Hand, tools: HTMLElement, editNote?: () => unknown}} Crew
 * what a seat can do to the stage. A replay has none */

/** @typedef {"centre" | "over map" | "folded"} Standing over a map, it comes first but can be folded */

export class Stage {
  actors = new Actors();
  #pictures = h("div", { class: "stage-pictures" });
  #boards = h("div", { class: "stage-boards" });
  #frame = h("section", { class: "stage", "aria-label": t("stage.title") });
  #fold = button("", () => this.show(this.#frame.hidden === true), { class: "stage-fold" });
  #noteText = h("p", { class: "verbatim" });
  #note = h("details", { class: "panel pinned", open: true });
  node = h("div", { class: "staging" }, this.#fold, this.#frame, this.#note);
  #panels = new Panels();
  /** @type {Crew | undefined} */
  #crew;
  /** @type {Standing | undefined} */
  #standing;
  #kept = keeper();

  constructor() {
    this.#build();
  }

  /** @param {Crew} crew */
  staff(crew) {
    this.#crew = crew;
    this.#panels = new Panels(crew.hand);
    this.#build();
  }

  #build() {
    const { figures, window } = this.actors;
    const { tools, editNote } = this.#crew ?? {};
    fill(this.#boards, this.#pictures, this.#panels.node, figures, tools, this.#panels.tools);
    fill(this.#frame, this.#boards, window);
    const edit = editNote && iconButton("edit", t("stage.note.edit"), editNote);
    fill(this.#note, h("summary", {}, icon("pin"), t("stage.note.title")), this.#noteText, edit);
  }

  /** Unfolds the stage or folds it away, as it is in a fight. */
  show(shown = true) {
    this.#frame.hidden = !shown;
    this.#fold.ariaExpanded = String(shown);
    if (shown) this.#fold.hidden = this.#standing === "centre";
    if (shown && this.#standing === "folded") this.#frame.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Wire.View} view @param {Wire.Note | undefined} scene
   * @param {Standing} standing
   */
  draw({ stage = {}, voices }, scene, standing) {
    const count = Object.keys(stage.panels ?? {}).length;
    const folded = (this.#standing = standing) === "folded";
    this.#kept("shown", [standing, !folded && scene?.title], () => this.show(!folded));
    this.node.classList.toggle("centred", !folded);
    this.#fold.hidden = standing === "centre" || Boolean(folded && this.#frame.hidden && !count);
    fill(this.#fold, t("stage.title"), count > 0 && h("span", { class: "badge" }, count));
    this.#kept("picture", [stage.picture], () => this.#fadeTo(fileUrl(stage.picture)));
    this.#panels.draw(stage.panels ?? {});
    this.actors.draw(scene, voices, Boolean(this.#crew));
    this.#note.hidden = !stage.note;
    this.#kept("note", [stage.note], () => fill(this.#noteText, stage.note));
  }

  /** Lays a picture over the last, which goes once this one is there. @param {string} [src] */
  #fadeTo(src) {
    if (!src) return this.#pictures.replaceChildren();
    const picture = h("img", { fetchpriority: "high", src, alt: "", draggable: "false" });
    const older = [...this.#pictures.children];
    picture.onload = picture.onerror = async () => {
      picture.classList.add("loaded");
      await Promise.allSettled(picture.getAnimations().map(({ finished }) => finished));
      for (const each of older) each.remove();
    };
    this.#pictures.append(picture);
  }
}
