/** What a live table adds to the stage: sound, cut-ins, the note's form and the GM's tools. */

import { form, submitButton } from "../fields/form.js";
import { button, fill, h, labelled } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { Booth } from "./booth.js";
import { showCutIn } from "./cut_in.js";
import { Director } from "./director.js";
import { Sound } from "./sound.js";
import { takesFiles } from "./upload.js";

const MOST_CHARACTERS = 2000;

export class Crew {
  #sound = new Sound();
  /** @type {Director | undefined} */
  #director;
  /** @type {Booth | undefined} */
  #booth;

  /** @param {import("../room/table.js").Table} table @param {import("./stage.js").Stage} stage */
  constructor(table, stage) {
    this.table = table;
    this.stage = stage;
  }

  /** @param {Wire.Update} update */
  follow({ stage, cues, voices, lines = [], fresh_log }) {
    if (!this.#sound.tap.isConnected) this.#begin();
    this.#sound.loop(this.table.view.stage?.music);
    if (stage || cues || voices) this.#booth?.draw();
    const line = !fresh_log && lines.findLast(({ cut_in }) => cut_in);
    if (!line) return;
    showCutIn(line);
    this.#sound.once(line.cut_in?.sound);
  }

  #begin() {
    const { table, stage } = this;
    const director = table.isGm ? new Director(table, () => stage.show()) : undefined;
    const opener = button([icon("stage"), t("stage.direct")], () => this.open());
    const tools = h("div", { class: "stage-tools" }, director && opener);
    stage.staff({ hand: director, tools, editNote: table.isSpectator ? undefined : () => this.#editNote() });
    document.body.append(this.#sound.tap);
    if (director) takesFiles(document.body, (files) => director.take(files));
    this.#director = director;
  }

  /** Opens the stage's dialog. */
  open() {
    const close = () => dialog.close();
    this.#booth = this.#director && new Booth(this.#director, close);
    this.#booth?.draw();
    const show = button(t("stage.show"), () => {
      close();
      this.stage.node.dispatchEvent(new Event("present", { bubbles: true }));
      this.stage.show();
    });
    const note = button(t("stage.note.title"), () => (close(), this.#editNote()));
    const own = h("div", { class: "row own" }, this.#sound.slider(), !this.table.isSpectator && note, show);
    const dialog = openDialog(t("stage.title"), own, this.#booth?.node);
    dialog.addEventListener("close", () => (this.#booth = undefined));
  }

  #editNote() {
    const { table } = this;
    let was = table.view.stage.note ?? "";
    const text = h("textarea", { rows: 10, maxlength: MOST_CHARACTERS }, was);
    const theirs = h("div");
    const save = async () => {
      if (await table.send({ type: "pin_note", text: text.value, was })) return dialog.close();
      was = table.view.stage.note ?? ""; // someone was quicker: show their words, and keep these
      fill(theirs, h("p", { class: "notice verbatim" }, was));
    };
    const fields = [theirs, labelled(t("stage.note.hint"), text)];
    const confirm = h("div", { class: "confirm" }, submitButton(t("save")));
    const dialog = openDialog(t("stage.note.title"), form(save, { class: "stack" }, fields, confirm));
  }
}
