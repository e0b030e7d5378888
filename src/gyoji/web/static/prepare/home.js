/** A game's first page: everything that an editor can start from. */

import { button, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { confirmed } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { begin, discardDraft, keepDraft, unsavedDrafts } from "./drafts.js";
import { blank } from "./editor.js";
import { addButton } from "./fields.js";
import { galleryButton } from "./gallery.js";
import { bringIn, exportDefinitions } from "./shared.js";
import { fileButton, openImport } from "./sources.js";

/** @import { Service } from "./service.js" */

/**
 * @param {Service} service @param {{body?: File, query?: Record<string, string>}} source
 * @param {() => void} changed called if the library has changed
 */
async function open(service, source, changed) {
  return show(service, await service.ask("POST", "/open", source), changed);
}

/** @param {Service} service @param {any} found what a file held @param {() => void} changed */
function show(service, found, changed) {
  if (found?.kind === "definitions") return bringIn(service, found.data).then(changed);
  const kind = service.kinds.includes(found?.kind) ? found.kind : "sheet";
  if (found) begin(`${service.game}/${kind}`, found.data);
}

/** @param {Service} service @param {Prep.Data[]} sheets */
function imported(service, sheets) {
  const { game } = service;
  if (service.isVisitor) {
    // Each becomes a draft of its own, and the first is opened.
    for (const one of sheets.toReversed()) {
      begin(`${game}/sheet`, one);
      keepDraft(`${game}/sheet`, one);
    }
    return;
  }
  const [kind, data] = sheets[1]
    ? ["scenario", { fighters: sheets }]
    : [service.kindOf(sheets[0]), sheets[0]];
  begin(`${game}/${kind}`, data);
  keepDraft(`${game}/${kind}`, data);
}

/** @param {string} name @param {string} note @param {() => unknown} act @param {import("../lib/dom.js").Child} [more] */
const line = (name, note, act, more) =>
  h(
    "li",
    {},
    button([h("span", { class: "grow" }, name), h("span", { class: "badge" }, note)], act, {
      class: "quiet grow",
    }),
    more,
  );

/** Lists the drafts, saved items and samples of a kind. @param {Service} service @param {string} kind @param {() => void} changed */
async function startingPoints(service, kind, changed) {
  const { game, about } = service;
  const form = `${game}/${kind}`;
  /** @param {string} name */
  async function remove(name) {
    if (!(await confirmed(t("prepare.delete"), t("prepare.delete_warning", { name })))) return;
    if (await service.ask("DELETE", `/library/${kind}`, { query: { name } })) changed();
  }
  const saved = (await service.names(kind)).map((name) =>
    line(
      name,
      t("prepare.library"),
      async () => begin(form, await service.item(kind, name)),
      iconButton("trash", t("prepare.remove", { label: name }), () => remove(name)),
    ),
  );
  const samples = about.samples
    .filter((sample) => sample.kind === kind)
    .map(({ name, title }) =>
      line(title, t("prepare.sample"), () => open(service, { query: { sample: name } }, changed)),
    );
  const drafts = unsavedDrafts(form).map(({ id, data }) => {
    const name = data.title || data.name || t("prepare.unnamed");
    const discard = async () => {
      if (!(await confirmed(t("prepare.discard"), t("prepare.discard_warning", { name })))) return;
      discardDraft(form, id);
      changed();
    };
    const bin = iconButton("trash", t("prepare.discard_named", { name }), discard);
    return line(name, t("prepare.draft"), () => begin(form, data, id), bin);
  });
  const purpose = kind in about.definitions && kind !== "dice_tables" ? "definition" : kind;
  return h(
    "section",
    { class: "panel kind stack", "data-kind": kind },
    h("h2", {}, service.title(kind)),
    !service.isVisitor && h("p", { class: "muted" }, t(`prepare.about.${purpose}`)),
    h("ul", {}, drafts, saved, samples),
    h(
      "div",
      { class: "row" },
      galleryButton(service, about.forms[kind]?.list, (made) => (begin(form, made), keepDraft(form, made))),
      addButton(t("prepare.new"), () => begin(form, blank(service, kind))),
    ),
  );
}

/** @param {Service} service @param {() => void} changed */
export async function home(service, changed) {
  const take = (/** @type {Prep.Data[]} */ sheets) => imported(service, sheets);
  return [
    service.isVisitor && h("p", { class: "notice" }, t("prepare.visitor")),
    h(
      "div",
      { class: "row" },
      button(t("prepare.import.title"), () =>
        openImport(service, take, (found) => show(service, found, changed)),
      ),
      fileButton(t("prepare.upload"), (body) => open(service, { body }, changed)),
      !service.isVisitor && button(t("prepare.file.export"), () => exportDefinitions(service)),
    ),
    h(
      "div",
      { class: "kinds" },
      await Promise.all(service.kinds.map((kind) => startingPoints(service, kind, changed))),
    ),
  ];
}
