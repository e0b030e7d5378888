/** Files of definitions, which a group shares so that each is entered only once. */

import { button, checkbox, fill, h, labelled, saveFile } from "../lib/dom.js";
import { confirmed, openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { begin } from "./drafts.js";
import { gathered } from "./slots.js";
import { fileButton } from "./sources.js";

/** @import { Service } from "./service.js" */

/**
 * Writes out a scenario's definitions or, without one, the library's.
 * @param {Service} service @param {Prep.Data} [body]
 */
export async function exportDefinitions(service, body) {
  const reply = await (body
    ? service.ask("POST", "/definitions/write", { body })
    : service.ask("GET", "/definitions"));
  const type = "application/toml";
  if (reply) saveFile(`${service.game}-definitions.toml`, new Blob([reply.toml], { type }));
}

/**
 * Lists a file's lists, each with its path.
 * @param {Prep.Data} data @returns {[path: string, all: Prep.Data[]][]}
 */
const listsIn = (data, path = "") =>
  Object.entries(data).flatMap(([key, value]) =>
    Array.isArray(value) ? [[path + key, value]] : listsIn(value, `${path}${key}.`),
  );

/**
 * Puts a file's definitions in the library. If that cannot keep them all, they also start a scenario.
 * @param {Service} service @param {Prep.Data} data
 */
export async function bringIn(service, data) {
  const lists = listsIn(data);
  if (service.isVisitor) return toast(t("prepare.file.visitor"));
  const keepable = lists.filter(([path]) => path in service.about.definitions);
  let count = 0;
  for (const [kind, all] of keepable) {
    const save = (/** @type {string} */ replace) =>
      service.ask("PUT", `/library/${kind}/all`, { body: { all }, query: { replace } });
    let reply = await save("false");
    if (reply?.taken) {
      const warning = t("prepare.replace_warning", { name: reply.taken });
      reply = (await confirmed(t("prepare.replace"), warning)) && (await save("true"));
    }
    if (reply) count += all.length;
  }
  await service.load();
  const isAll = keepable.length === lists.length;
  if (!isAll) begin(`${service.game}/scenario`, data);
  const news = [count && t("prepare.file.saved", { count }), !isAll && t("prepare.file.begun")];
  if (news.some(Boolean)) toast(news.filter(Boolean).join(" / "));
}

/** A card has a number, and need have no name. @param {Prep.Data} definition */
const called = ({ number, name }) => [number, name].filter(Boolean).join(" ");

/** Asks which of a file's definitions to take. @param {Prep.Data[]} all @param {(definitions: Prep.Data[]) => unknown} take */
function choose(all, take) {
  const chosen = new Set();
  const boxes = h("div", { class: "row" });
  const query = h("input", { type: "search" });
  const show = () => {
    const found = all.filter((one) => called(one).includes(query.value.trim()));
    const box = (/** @type {Prep.Data} */ one) =>
      checkbox(called(one), chosen.has(one), (on) => (on ? chosen.add(one) : chosen.delete(one)));
    fill(boxes, found.map(box));
  };
  query.oninput = show;
  show();
  const finish = (/** @type {Prep.Data[]} */ taken) => (dialog.close(), taken.length && take(taken));
  const acts = [
    button(t("prepare.file.all"), () => finish(all)),
    button(t("prepare.file.chosen"), () => finish([...chosen]), { class: "primary" }),
  ];
  const dialog = openDialog(
    t("prepare.file.take"),
    labelled(t("prepare.gallery.search"), query),
    boxes,
    h("div", { class: "row end" }, acts),
  );
}

/**
 * Makes the button that takes definitions of one kind from a file.
 * @param {Service} service @param {string} path @param {(definitions: Prep.Data[]) => unknown} take
 */
export const fromFile = (service, path, take) =>
  fileButton(t("prepare.file.take"), async (body) => {
    const found = await service.ask("POST", "/open", { body });
    const all = found?.kind === "definitions" ? gathered(found.data, path) : [];
    if (all.length) choose(all, take);
    else if (found) toast(t("prepare.file.none"));
  });
