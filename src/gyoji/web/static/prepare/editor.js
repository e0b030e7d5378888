/** The page on which one scenario, sheet, build or definition is edited. */

import { roomPath } from "../lib/api.js";
import { button, h, saveFile } from "../lib/dom.js";
import { rememberTokens } from "../lib/memory.js";
import { toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { draft, keepDraft } from "./drafts.js";
import { distinct, struct, upfrontOf } from "./fields.js";
import { Form } from "./form.js";
import { Garage } from "./garage.js";
import { fighters, sheet, sided } from "./sheets.js";
import { exportDefinitions } from "./shared.js";
import { gathered } from "./slots.js";
import { openCopyOut, report } from "./sources.js";
import { Trial } from "./trial.js";

/** @import { Service } from "./service.js" */

/** A scenario's fields that follow the game's own. */
const LAST = ["scenes", "handouts", "prizes", "stage", "options", "formulas"];

/** @param {string} kind */
const isSheet = (kind) => kind === "sheet" || kind === "enemy";

/** @param {Form} form @param {string} kind */
function fieldsOf(form, kind) {
  const { isVisitor, about } = form.service;
  if (isSheet(kind)) return sheet(form, form.root, isVisitor ? about.staging : ["own_sheet"]);
  const node = about.forms[kind];
  const omit = ["game"];
  if (kind !== "scenario")
    return [h("p", { class: "notice", "data-about": "" }), struct(form, node, form.root, { omit })];
  const own = upfrontOf(node, form.data).filter((key) => !LAST.includes(key));
  const upfront = distinct(["title", "summary", "fighters", ...own, ...LAST]);
  const drawn = { fighters: (/** @type {Prep.Slot} */ slot) => fighters(form, slot) };
  return [report(form.data), struct(form, node, form.root, { upfront, omit, drawn })];
}

/** @param {Form} form @param {boolean} solo */
async function openRoom(form, solo) {
  if (!(await form.sound())) return;
  const made = await form.service.ask("POST", "/rooms", {
    body: form.data,
    query: { solo: String(solo) },
  });
  if (!made) return;
  rememberTokens(made.room, made.tokens, made.seat);
  location.assign(roomPath(made.room, made.tokens[made.seat]));
}

/** @param {Form} form */
async function intoScenario(form) {
  const verdict = await form.sound();
  const made = verdict && (verdict.appraisal ? verdict.appraisal.sheet : form.data);
  if (!made) return verdict && toast(verdict.appraisal?.faults.join("\n") ?? "");
  const key = `${form.service.game}/scenario`;
  const scenario = draft(key) ?? {};
  const newcomer = sided(scenario, form.service, made);
  keepDraft(key, { ...scenario, fighters: [...(scenario.fighters ?? []), newcomer] });
  location.hash = key;
}

/** @param {Form} form @param {string} kind @param {string} key @param {Trial} [trial] */
function actions(form, kind, key, trial) {
  /** @param {string} word @param {() => Promise<unknown>} act @param {boolean} [primary] */
  const action = (word, act, primary) => {
    const run = async () => {
      if (made.ariaBusy) return;
      made.ariaBusy = "true";
      await act().finally(() => (made.ariaBusy = null));
    };
    const made = button(t(word), run, { class: primary ? "primary" : undefined });
    return made;
  };
  const save = async () => {
    const { data } = form;
    if (kind in form.service.about.definitions && !(await form.sound())) return;
    const saved = await form.service.save(isSheet(kind) ? form.service.kindOf(data) : kind, data);
    if (saved && data === form.data) keepDraft(key, data, false);
  };
  const fileName = () => form.data.title || form.data.name || form.service.game;
  const asZip = async () => {
    const zip = (await form.sound()) && (await form.service.call("POST", "/zip", { body: form.data }));
    if (zip) saveFile(`${fileName()}.zip`, await zip.blob());
  };
  const asFile = async () => {
    const { toml, has_files } = (await form.sound()) ?? {};
    if (!toml) return;
    saveFile(`${fileName()}.toml`, new Blob([toml], { type: "application/toml" }));
    const extras = gathered({ all: form.data.fighters ?? form.data }, "all._extras");
    const hasLooks = extras.some(({ voice }) => voice?.colour || voice?.portrait);
    if (has_files) toast(t("prepare.no_files"));
    else if (isSheet(kind) && hasLooks) toast(t("prepare.no_looks"));
    else if (isSheet(kind) && extras[0]?.definitions) toast(t("prepare.no_definitions"));
  };
  const copyOut = async () => (await form.sound()) && openCopyOut(form.service, form.data);
  const shareOut = () =>
    exportDefinitions(form.service, isSheet(kind) ? { fighters: [form.data] } : form.data);
  const ofSheet = isSheet(kind) ? [action("prepare.ccfolia", copyOut), action("prepare.file.export", shareOut)] : [];
  if (form.service.isVisitor)
    return {
      others: ofSheet,
      main: [action("prepare.download", asFile, true)],
    };
  const joins = isSheet(kind) || kind === "build";
  const others = [
    kind === "scenario" && action("prepare.download_zip", asZip),
    action("prepare.download", asFile),
    ...ofSheet,
    trial && action("prepare.simulate", () => trial.run(form)),
    kind === "scenario" && action("prepare.file.export", shareOut),
    kind === "scenario" && action("lobby.solo", () => openRoom(form, true)),
  ];
  const main = [
    action("prepare.save", save, !joins && kind !== "scenario"),
    joins && action("prepare.into_scenario", () => intoScenario(form), true),
    kind === "scenario" && action("lobby.host", () => openRoom(form, false), true),
  ];
  return { others, main };
}

/** @param {Service} service @param {string} kind */
export function editor(service, kind) {
  const key = `${service.game}/${kind}`;
  const garage = kind === "build" ? new Garage() : undefined;
  /** @type {Form} */
  const form = new Form(service, draft(key) ?? blank(service, kind), {
    draw: (drawn) => fieldsOf(drawn, kind),
    node: isSheet(kind) ? service.sheet : service.about.forms[kind],
    checkAt: `/check/${kind}`,
    changed: (data) => keepDraft(key, data),
    judged: ({ appraisal }) => garage?.show(form, appraisal),
  });
  const trial = kind === "scenario" ? new Trial() : undefined;
  const { others, main } = actions(form, kind, key, trial);
  return [
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, service.title(kind)),
      h("div", { class: "row" }, others),
    ),
    trial?.node,
    garage?.around(form) ?? h("section", { class: "panel paper" }, form.node),
    h("div", { class: "prep-bar" }, form.status, h("div", { class: "row" }, form.undoButton, main)),
  ];
}

/** @param {Service} service @param {string} kind @returns {Prep.Data} */
export function blank({ about }, kind) {
  if (kind === "build") return { name: t("prepare.garage.unnamed") };
  return kind === "enemy" ? about.starters.enemy : {};
}
