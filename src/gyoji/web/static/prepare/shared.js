/** Files of definitions, which a group shares so that each is entered only once. */

import { button, checkbox, fill, h, labelled, saveFile } from "../lib/dom.js";
import { confirmed, openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { fileButton } from "./sources.js";

/** @import { Service } from "./service.js" */

/** @param {Service} service @param {{toml: string} | undefined} reply */
const download = (service, reply) =>
  reply && saveFile(`${service.game}-definitions.toml`, new Blob([reply.toml], { type: "application/toml" }));

/** Writes out a scenario's definitions or, without one, the library's. @param {Service} service @param {Prep.Data} [body] */
export const exportDefinitions = async (service, body) =>
  download(
    service,
    await (body ? service.ask("POST", "/definitions/write", { body }) : service.ask("GET", "/definitions")),
  );

/** @param {Service} service @param {Record<string, Prep.Data[]>} lists */
export async function intoLibrary(service, lists) {
  let count = 0;
  for (const [kind, all] of Object.entries(lists)) {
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
  if (count) toast(t("prepare.file.saved", { count }));
}

/** Asks which of a file's definitions to take. @param {Prep.Data[]} all @param {(definitions: Prep.Data[]) => unknown} take */
function choose(all, take) {
  const chosen = new Set();
  const boxes = h("div", { class: "row" });
  const query = h("input", { type: "search" });
  const show = () => {
    const found = all.filter(({ name }) => name.includes(query.value.trim()));
    const box = (/** @type {Prep.Data} */ one) =>
      checkbox(one.name, chosen.has(one), (on) => (on ? chosen.add(one) : chosen.delete(one)));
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
    if (found?.kind === "definitions" && found.data[path]) choose(found.data[path], take);
    else if (found) toast(t("prepare.file.none"));
  });
