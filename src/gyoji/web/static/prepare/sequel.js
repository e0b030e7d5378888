/** After the ending: the GM starts the next scenario. */

import { button, h } from "../lib/dom.js";
import { recall } from "../lib/memory.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { Service } from "./service.js";
import { fileButton } from "./sources.js";
import { serviceAt } from "./table.js";

/** @import { Table } from "../room/table.js" */

/** Offers the library's scenarios, the samples and a file. One click starts one. @param {Table} table */
export async function openSequel(table) {
  const service = await serviceAt(table);
  if (!service) return;
  const hostKey = recall("hostKey");
  const host = hostKey ? new Service(service.game, hostKey) : undefined;

  /** @param {Prep.Data} [body] */
  const start = async (body) =>
    body && (await service.ask("PUT", "/sequel", { body })) && dialog.close();
  /** @param {{body?: File, query?: Record<string, string>}} source */
  const open = async (source) => start((await service.ask("POST", "/open", source))?.data);
  const saved = ((await host?.names("scenario")) ?? []).map((name) =>
    button(name, async () => start(await host?.item("scenario", name))),
  );
  const samples = service.about.samples
    .filter(({ kind }) => kind === "scenario")
    .map(({ name, title }) => button(title, () => open({ query: { sample: name } })));
  const dialog = openDialog(
    t("prepare.sequel.next"),
    h("p", { class: "muted" }, t("prepare.sequel.about")),
    saved.length > 0 && [h("h3", {}, t("prepare.library")), h("div", { class: "row" }, saved)],
    h("h3", {}, t("prepare.sample")),
    h("div", { class: "row" }, samples),
    h(
      "div",
      { class: "row end" },
      fileButton(t("prepare.upload"), (body) => open({ body })),
    ),
  );
}
