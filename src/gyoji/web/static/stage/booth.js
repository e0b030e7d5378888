/** The GM's part of the stage's dialog: pictures, music, cut-ins, and speakers with no sheet. */

import { form, submitButton } from "../fields/form.js";
import { same } from "../lib/collections.js";
import { button, checkbox, fill, h, keeper, labelled, select } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { SHEETLESS } from "../room/table.js";
import { openVoice } from "../talk/voice.js";
import { captioned, filePicker, fileSlot, upload } from "./upload.js";

/** @import { Director } from "./director.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Kind, Stored } from "./upload.js" */

const MOST_NAME_CHARACTERS = 64;
/** @type {Record<string, Wire.Occasion>} */
const OCCASIONS = { ougi: "奥義", art: "術", special: "スペシャル", fumble: "ファンブル" };

/** @param {Child[]} children */
const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {string} [value] */
const nameBox = (value) => h("input", { value, required: true, maxlength: MOST_NAME_CHARACTERS });

export class Booth {
  node = h("div", { class: "booth" });
  #kept = keeper();

  /** @param {Director} director @param {() => void} close gets the dialog out of the way */
  constructor(director, close) {
    this.director = director;
    this.table = director.table;
    this.close = close;
  }

  draw() {
    const { cues, stage } = this.table.view;
    /** @param {string} key @param {unknown} shown @param {() => Child} build */
    const section = (key, shown, build) =>
      this.#kept(key, [JSON.stringify(shown)], () =>
        h("section", {}, h("h3", {}, t(`stage.booth.${key}`)), build()),
      );
    fill(
      this.node,
      section("cut_ins", cues.cut_ins, () => this.#cutIns()),
      section("music", [cues.tunes, stage.music], () => this.#music()),
      section("pictures", [stage.picture, stage.map_picture], () => this.#pictures()),
      section("speakers", this.table.speakers, () => this.#speakers()),
    );
  }

  /** @param {string} label @param {Kind} kind @param {(stored: Stored) => Promise<unknown>} use */
  #adder(label, kind, use) {
    return filePicker(label, kind, async (files) => {
      for (const file of files) {
        const stored = await upload(this.table, file, this.node.parentElement ?? this.node, kind);
        if (stored) await use(stored);
      }
    });
  }

  #pictures() {
    const { director, table } = this;
    const slots = /** @type {const} */ (["picture", "map_picture"]).map((key) => {
      const label = t(`stage.booth.${key}`);
      const set = (/** @type {string} */ file) => director.set({ [key]: file });
      return captioned(label, fileSlot(table, "picture", label, table.view.stage[key], set));
    });
    const hasMap = table.view.widgets.some(({ type }) => type === "board");
    return [
      row(slots[0], hasMap && slots[1]),
      row(
        this.#adder(t("stage.booth.add_picture"), "picture", (file) => director.addPicture(file)),
        button(t("stage.booth.add_text"), () => (this.close(), director.editPanel())),
      ),
    ];
  }

  #music() {
    const { director } = this;
    const { cues, stage } = this.table.view;
    const { tunes = [] } = cues;
    const entries = tunes.map((tune) => {
      const marks = { "aria-pressed": tune.music === stage.music };
      const remove = () => director.setCues({ tunes: tunes.filter((other) => other !== tune) });
      return h(
        "span",
        { class: "cue" },
        button(tune.name, () => director.set({ music: tune.music }), marks),
        iconButton("trash", t("stage.remove", { label: tune.name }), remove),
      );
    });
    return row(
      entries,
      stage.music && button(t("stage.booth.stop"), () => director.stopMusic()),
      this.#adder(t("stage.booth.add_music"), "sound", (file) => director.addTune(file)),
    );
  }

  #cutIns() {
    const entries = (this.table.view.cues.cut_ins ?? []).map((cutIn) => {
      const { name } = cutIn;
      return h(
        "span",
        { class: "cue" },
        button(name, () => (this.close(), this.table.send({ type: "cut_in", name }))),
        iconButton("settings", t("stage.booth.edit", { name }), () => this.#editCutIn(cutIn)),
      );
    });
    return row(entries, button(t("stage.booth.add_cut_in"), () => this.#editCutIn()));
  }

  /** @param {Wire.CutIn} [old] */
  #editCutIn(old) {
    const { table } = this;
    const [cutIn, name] = [{ name: "", ...old }, nameBox(old?.name)];
    const slots = /** @type {const} */ (["picture", "sound"]).map((kind) => {
      const label = t(`stage.cut_in.${kind}`);
      return captioned(label, fileSlot(table, kind, label, cutIn[kind], (key) => (cutIn[kind] = key)));
    });
    /** @type {[string, string][]} */
    const occasions = Object.entries(OCCASIONS).map(([key, on]) => [on, t(`stage.on.${key}`)]);
    const on = select([["", t("stage.on.never")], ...occasions], cutIn.on ?? "", (chosen) => {
      cutIn.on = Object.values(OCCASIONS).find((each) => each === chosen);
    });
    const names = new Set([cutIn.who ?? "", ...[...table.cast.cards.values()].map((c) => c.name)]);
    const who = select(
      [...names.add("")].sort().map((each) => [each, each || t("stage.cut_in.everyone")]),
      cutIn.who ?? "",
      (chosen) => (cutIn.who = chosen),
    );
    /** @param {Wire.CutIn[]} instead */
    const store = async (instead) => {
      const all = table.view.cues.cut_ins ?? [];
      const at = all.findIndex((each) => same(each, old));
      const taken = all.some((each, place) => place !== at && each.name === instead[0]?.name);
      const cut_ins = at < 0 ? [...all, ...instead] : all.toSpliced(at, 1, ...instead);
      if (taken) toast(t("stage.cut_in.taken"));
      else if (await this.director.setCues({ cut_ins })) dialog.close();
    };
    const fields = [
      labelled(t("stage.cut_in.name"), name),
      row(slots),
      row(labelled(t("stage.cut_in.on"), on), labelled(t("stage.cut_in.who"), who)),
      checkbox(t("stage.cut_in.anyone"), cutIn.anyone ?? false, (may) => (cutIn.anyone = may)),
      row(submitButton(t("save")), old && button(t("stage.delete"), () => store([]))),
    ];
    const save = () => store([{ ...cutIn, name: name.value.trim() }]);
    const dialog = openDialog(t("stage.cut_in.title"), form(save, { class: "stack" }, fields));
  }

  #speakers() {
    const { table } = this;
    const name = nameBox();
    const known = table.speakers.filter(([id]) => id.startsWith(SHEETLESS));
    const add = () => openVoice(table, SHEETLESS + name.value.trim(), name.value);
    const adder = [labelled(t("talk.name"), name), h("button", {}, t("stage.booth.add_speaker"))];
    return [
      row(known.map(([id, called]) => button(called, () => openVoice(table, id, called)))),
      form(add, { class: "row adder" }, adder),
    ];
  }
}
