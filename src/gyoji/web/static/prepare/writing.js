/** Writing a sheet, a scene or a handout in mid-game, in the form that a scenario has for it. */

import { button } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { KINDS } from "../room/forms.js";
import { struct } from "./fields.js";
import { sheet } from "./sheets.js";
import { openImport, openLibrary } from "./sources.js";
import { openForm, serviceAt, takeFirst } from "./table.js";

/** @import { Form } from "./form.js" */

/** What cannot change once a sheet has come on. */
const SETTLED = ["npc", "player", "bot", "count", "offstage"];

/** @param {Prep.Struct} node @param {string[]} [only] @returns {Prep.Struct} */
const narrowed = (node, only) =>
  only ? { ...node, fields: node.fields.filter(({ key }) => only.includes(key)) } : node;

/**
 * Opens the form of one of these controls.
 * @param {import("../room/table.js").Table} table @param {string} control
 * @param {unknown} [subject] the id of what is rewritten; without one, something new is written
 */
export async function openWriting(table, control, subject) {
  const [kind, path] = [KINDS[control], `/written/${control}`];
  const query = { id: String(subject ?? "") };
  const service = await serviceAt(table);
  /** @type {Prep.Written | undefined} */
  const written = await service?.ask("GET", path, { query });
  if (!service || !written) return;
  const { about } = service;
  // A foe joins the side of the GM's own, if there are any.
  const side = written.around.fighters.findLast(({ npc }) => npc)?.side || about.starters.enemy.side;
  const omit = ["own_sheet", ...(written.settled ? SETTLED : [])];
  const takeEnemy = (/** @type {Form} */ form) =>
    takeFirst(form, (one) => ({ ...one, npc: true, side: service.ownSide(one) || side }));
  const isNew = control === "add";

  openForm(service, isNew ? { ...about.starters.enemy, side } : written.data, {
    title: t(isNew ? "prepare.newcomer.title" : `prepare.writing.${kind}`),
    act: t(isNew ? "prepare.newcomer.add" : "prepare.writing.save"),
    checkAt: `/check/${kind}`,
    // A draft of what has changed since must not come back.
    version: written.version,
    around: written.around,
    node: about.parts[kind],
    draw: (form) =>
      kind === "enemy"
        ? sheet(form, form.root, omit, about.staging)
        : struct(form, narrowed(about.parts[kind], written.only), form.root),
    tools: (form) =>
      isNew && [
        button(t("prepare.from_library"), () => openLibrary(service, takeEnemy(form))),
        button(t("prepare.import.title"), () => openImport(service, takeEnemy(form))),
      ],
    submit: (form) => service.ask("PUT", path, { body: form.data, query }),
  });
}
