/** Forms at the table: their dialog, a player's own sheets, and what the GM shares with those. */

import { button, checkbox, h, saveFile } from "../lib/dom.js";
import { openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { draft, finishDraft, keepDraft } from "./drafts.js";
import { Form } from "./form.js";
import { openGarage } from "./garage.js";
import { Service } from "./service.js";
import { sheet } from "./sheets.js";
import { fileButton, openCopyOut, openImport } from "./sources.js";

/** @import { Table } from "../room/table.js" */

/** @param {Table} table */
export async function serviceAt({ view, token, room }) {
  const service = new Service(view.welcome.game, token, room);
  return (await service.load()) ? service : undefined;
}

/**
 * @param {Service} service @param {Prep.Data} first
 * @param {{title: string, act: string, checkAt: string, version?: string, thanks?: string,
 *   node?: Prep.Struct, around?: Prep.Data, draw: (form: Form) => import("../lib/dom.js").Child,
 *   tools: (form: Form) => import("../lib/dom.js").Child,
 *   submit: (form: Form, verdict: Prep.Verdict) => Promise<unknown>}} how
 */
export function openForm(service, first, how) {
  const { title, act, checkAt, version = "", around, draw, tools, submit, thanks } = how;
  const key = `${service.room}/${service.bearer.slice(0, 6)}${checkAt}${version}`;
  const form = new Form(service, draft(key) ?? first, {
    draw,
    around,
    node: how.node ?? service.sheet,
    checkAt,
    changed: (data) => keepDraft(key, data),
  });
  async function finish() {
    done.disabled = true;
    const verdict = await form.sound();
    const taken = verdict && (await submit(form, verdict));
    done.disabled = false;
    if (!taken) return;
    finishDraft(key, form.data);
    dialog.close();
    if (thanks) toast(thanks);
  }
  const done = button(act, finish, { class: "primary" });
  const bar = h(
    "div",
    { class: "prep-bar" },
    form.status,
    h("div", { class: "row" }, form.undoButton, done),
  );
  const extras = tools(form);
  const dialog = openDialog(title, extras && h("div", { class: "row" }, extras), form.node, bar);
  dialog.classList.add("wide", "sheet-dialog");
}

/** Fills the form from a sheet, asking which of several. @param {Form} form @param {(sheet: Prep.Data) => Prep.Data} [adapted] */
export const takeFirst =
  (form, adapted = (sheet) => sheet) =>
  (/** @type {Prep.Data[]} */ [first, ...others]) => {
    const take = (/** @type {Prep.Data} */ one) => form.change(form.root, adapted(one));
    if (!others.length) return take(first);
    const picks = [first, ...others].map((one) =>
      button(one.name, () => (dialog.close(), take(one))),
    );
    const dialog = openDialog(t("prepare.which"), h("div", { class: "row" }, picks));
  };

/** @param {Service} service @param {string} place @param {Prep.Data} written */
function openOwn(service, place, written) {
  openForm(service, written, {
    title: t("prepare.own.title"),
    act: t("prepare.own.hand_in"),
    checkAt: `/sheets/${place}/check`,
    draw: (form) => sheet(form, form.root, service.about.staging),
    tools: (form) => [
      h("p", { class: "notice" }, t("prepare.own.private")),
      service.about.forms.build && button(t("prepare.garage.open"), () => openGarage(form, place)),
      ...fileButton(t("prepare.own.open"), async (body) => {
        const sheets = await service.ask("POST", "/import", { body });
        if (sheets) takeFirst(form)(sheets);
      }),
      button(t("prepare.import.title"), () => openImport(service, takeFirst(form))),
      button(t("prepare.ccfolia"), () => openCopyOut(service, form.data)),
    ],
    submit: (form) => service.ask("PUT", `/sheets/${place}`, { body: form.data }),
    thanks: t("prepare.own.handed_in"),
  });
}

/** @param {Table} table */
export async function openOwnSheets(table) {
  const service = await serviceAt(table);
  /** @type {{open: Record<string, Prep.Data>, playing: Prep.Data[]} | undefined} */
  const own = await service?.ask("GET", "/sheets");
  if (!service || !own) return;
  const open = Object.entries(own.open);
  if (open.length === 1) return openOwn(service, ...open[0]);
  /** @param {Prep.Data} one @param {[word: string, run: () => unknown][]} acts */
  const row = ({ name }, ...acts) =>
    h(
      "div",
      { class: "row" },
      h("strong", { class: "grow" }, name),
      acts.map(([word, run]) => button(t(word), () => (dialog.close(), run()))),
    );
  /** @param {Prep.Data} body */
  const download = async (body) => {
    const { toml, fault } = (await service.ask("POST", "/check/sheet", { body })) ?? {};
    if (toml) saveFile(`${body.name}.toml`, new Blob([toml], { type: "application/toml" }));
    else if (fault) toast(fault.text);
  };
  const rows = open.length
    ? open.map(([place, one]) => row(one, ["prepare.own.edit", () => openOwn(service, place, one)]))
    : own.playing.map((one) =>
        row(
          one,
          ["prepare.own.keep", () => download(one)],
          ["prepare.ccfolia", () => openCopyOut(service, one)],
        ),
      );
  const note = !open.length && h("p", { class: "muted" }, t("prepare.own.fixed"));
  const dialog = openDialog(t("prepare.own.title"), rows, note);
}

/** Lets the GM choose the definitions that players' sheets can use. @param {Table} table */
export async function openSharing(table) {
  const service = await serviceAt(table);
  /** @type {Record<"scenario" | "library", [name: string, shared: boolean][]> | undefined} */
  const found = await service?.ask("GET", "/shared");
  if (!service || !found) return;
  const all = Object.values(found).flat();
  const names = new Set(all.flatMap(([name, shared]) => (shared ? name : [])));
  /** @param {[string, boolean]} definition */
  const box = ([name, shared]) =>
    checkbox(name, shared, (on) => (on ? names.add(name) : names.delete(name)));
  const lists = Object.entries(found).flatMap(([source, listed]) =>
    listed.length
      ? [h("h3", {}, t(`prepare.share.${source}`)), h("div", { class: "row" }, listed.map(box))]
      : [],
  );
  const share = async () =>
    (await service.ask("PUT", "/shared", { body: { names: [...names] } })) && dialog.close();
  const dialog = openDialog(
    t("prepare.share.title"),
    h("p", { class: "muted" }, t(all.length ? "prepare.share.about" : "prepare.share.nothing")),
    lists,
    all.length > 0 && button(t("prepare.share.go"), share, { class: "primary" }),
  );
}
