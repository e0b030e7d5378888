/** The GM's hand on the stage: what becomes of a file, and the buttons and form of a panel. */

import { form, submitButton } from "../fields/form.js";
import { button, checkbox, h, labelled } from "../lib/dom.js";
import { confirmed, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { fileUrl } from "./files.js";
import { sizeFor } from "./panels.js";
import { captioned, fileSlot, upload } from "./upload.js";

/** @import { Stored } from "./upload.js" */

const MOST_CHARACTERS = 2000;
/** @type {Wire.Panel} */
const BLANK = {
  ...{ picture: "", text: "", back_picture: "", x: 35, y: 12, width: 30, height: 24 },
  ...{ locked: false, face_down: false, offstage: false, stays: false },
};

/** Gives a name that none of these has. @param {string} name @param {{name: string}[]} others */
function unusedName(name, others) {
  const names = [name, ...others.map((_, at) => `${name.slice(0, 60)} ${at + 2}`)];
  return names.find((each) => others.every((other) => other.name !== each)) ?? name;
}

export class Director {
  /** @param {import("../room/table.js").Table} table @param {() => void} showStage */
  constructor(table, showStage) {
    this.table = table;
    this.showStage = showStage;
  }

  /** @param {Wire.StageChange} change */
  set(change) {
    return this.table.send({ type: "set_stage", change });
  }

  /** @param {Wire.Cues} changes */
  setCues(changes) {
    return this.table.send({ type: "set_cues", cues: { ...this.table.view.cues, ...changes } });
  }

  /** @param {string} id @param {Wire.Panel | null} panel */
  change(id, panel) {
    return this.set({ panels: { [id]: panel } });
  }

  /** The id of a panel that lies over all the others. */
  get #topId() {
    const ids = Object.keys(this.table.view.stage.panels ?? {});
    return `n${Math.max(0, ...ids.map((id) => Number(id.slice(1)))) + 1}`;
  }

  /** @param {Stored} picture @param {Partial<Wire.Panel>} more */
  addPicture(picture, more = {}) {
    const size = sizeFor(picture);
    const step = 3 * (Object.keys(this.table.view.stage.panels ?? {}).length % 5);
    const box = { x: 50 - size.width / 2 + step, y: 12 + step, ...size };
    this.showStage();
    return this.change(this.#topId, { ...BLANK, picture: picture.key, ...box, ...more });
  }

  /** Stops the music. A scene's own joins the GM's list first, so that it can be played again. */
  async stopMusic() {
    const { cues, stage } = this.table.view;
    const listed = cues.tunes?.some(({ music }) => music === stage.music);
    if (stage.music && !listed) await this.addTune({ key: stage.music, name: t("stage.booth.scene_music") });
    return this.set({ music: "" });
  }

  /** @param {Pick<Stored, "key" | "name">} music */
  addTune({ key, name }) {
    const { tunes = [] } = this.table.view.cues;
    return this.setCues({ tunes: [...tunes, { name: unusedName(name, tunes), music: key }] });
  }

  /** @param {Stored} file */
  addCutIn({ key, name, kind }) {
    const { cut_ins = [] } = this.table.view.cues;
    return this.setCues({ cut_ins: [...cut_ins, { name: unusedName(name, cut_ins), [kind]: key }] });
  }

  /** Sends dropped files, and asks what each is for. Players see none before that. @param {File[]} files */
  async take(files) {
    for (const file of files) {
      const stored = await upload(this.table, file, document.body);
      if (stored) await this.#askUse(stored);
    }
  }

  /** @param {Stored} file */
  #askUse(file) {
    const { key, kind, name } = file;
    const hasMap = this.table.view.widgets.some(({ type }) => type === "board");
    const uses =
      kind === "sound"
        ? {
            music: async () => (await this.addTune(file)) && this.set({ music: key }),
            tune: () => this.addTune(file),
            effect: () => this.addCutIn(file),
          }
        : {
            picture: () => this.set({ picture: key }),
            panel: () => this.addPicture(file),
            face_down: () => this.addPicture(file, { face_down: true }),
            ...(hasMap && { map: () => this.set({ map_picture: key }) }),
            cut_in: () => this.addCutIn(file),
          };
    const buttons = Object.entries(uses).map(([use, act]) =>
      button(t(`stage.use.${use}`), async () => (await act()) && dialog.close()),
    );
    const preview = kind === "picture" && h("img", { class: "preview", src: fileUrl(key), alt: "" });
    const dialog = openDialog(name, preview, h("div", { class: "row" }, buttons));
    return new Promise((closed) => dialog.addEventListener("close", closed));
  }

  /** @param {string} id @param {Wire.Panel} panel */
  tools(id, panel) {
    /** @param {"face_down" | "locked" | "offstage"} key */
    const toggle = (key) =>
      button(t(`stage.panel.${key}.${panel[key] ? "off" : "on"}`), () =>
        this.change(id, { ...panel, [key]: !panel[key] }),
      );
    const raise = () => this.set({ panels: { [this.#topId]: panel, [id]: null } });
    const remove = async () =>
      (await confirmed(t("stage.delete"), t("stage.panel.warning"))) && this.change(id, null);
    return h(
      "div",
      {},
      [toggle("face_down"), toggle("offstage"), toggle("locked")],
      button(t("stage.panel.raise"), raise),
      button(t("stage.edit"), () => this.editPanel(id)),
      button(t("stage.delete"), remove),
    );
  }

  /** @param {string} [id] with none, a new panel is written */
  editPanel(id) {
    const panel = { ...(this.table.view.stage.panels?.[id ?? ""] ?? BLANK) };
    const text = h("textarea", { rows: 4, maxlength: MOST_CHARACTERS }, panel.text);
    const slots = /** @type {const} */ (["picture", "back_picture"]).map((key) => {
      const label = t(`stage.panel.${key}`);
      /** @param {string} file @param {Stored} [stored] */
      const set = (file, stored) =>
        Object.assign(panel, key === "picture" && !panel.picture && stored && sizeFor(stored), { [key]: file });
      return captioned(label, fileSlot(this.table, "picture", label, panel[key], set));
    });
    const switches = /** @type {const} */ (["face_down", "stays"]).map((key) =>
      checkbox(t(`stage.panel.${key}.on`), panel[key], (on) => (panel[key] = on)),
    );
    const save = async () => {
      if (!(await this.change(id ?? this.#topId, { ...panel, text: text.value }))) return;
      dialog.close();
      this.showStage();
    };
    const fields = [labelled(t("stage.panel.text"), text), h("div", { class: "row" }, slots)];
    const confirm = h("div", { class: "confirm" }, submitButton(t("save")));
    const dialog = openDialog(
      t("stage.panel.title"),
      form(save, { class: "stack" }, fields, h("div", {}, switches), confirm),
    );
  }
}
