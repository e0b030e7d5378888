/** Sheets from elsewhere, and on their way out: other tools, and the library. */

import { button, fill, h, labelled } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @import { Service } from "./service.js" */

/** @param {string} label @param {(file: File) => unknown} chosen */
export function fileButton(label, chosen) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = async () => {
    if (input.files?.[0]) await chosen(input.files[0]);
    input.value = ""; // or the same file, once corrected, would not count as a change
  };
  return [button(label, () => input.click()), input];
}

/**
 * @param {Service} service @param {(sheets: Prep.Data[]) => void} take
 * @param {(form: {kind: string, data: Prep.Data}) => unknown} [takeWhole] of a room's ZIP
 */
export function openImport(service, take, takeWhole) {
  const trouble = h("p", { class: "fault verbatim", role: "alert" });
  const pasted = h("textarea", { rows: 5 });
  /** @param {File | string} body */
  async function send(body) {
    dialog.inert = true;
    const sheets = await service.ask("POST", "/import", {
      body,
      query: { whole: String(Boolean(takeWhole)) },
      failed: (why) => fill(trouble, why),
    });
    dialog.inert = false;
    if (!sheets) return;
    dialog.close();
    if (Array.isArray(sheets)) take(sheets);
    else takeWhole?.(sheets);
  }
  const dialog = openDialog(
    t("prepare.import.title"),
    h("p", {}, t("prepare.import.what")),
    labelled(t("prepare.import.paste"), pasted),
    trouble,
    h(
      "div",
      { class: "row end" },
      fileButton(t("prepare.import.file"), send),
      button(t("prepare.import.go"), () => send(pasted.value), { class: "primary" }),
    ),
  );
  pasted.focus();
}

/**
 * Shows what an import understood, left unused, and leaves to be filled in.
 * @param {Prep.Data} sheet
 */
export function report(sheet) {
  /** @type {[string, string[]][]} */
  const parts = sheet._extras?.report ?? [];
  const folds = parts.map(([heading, lines], place) =>
    h(
      "details",
      { open: place > 0 && place === parts.length - 1 },
      h("summary", {}, `${heading} (${lines.length})`),
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
    ),
  );
  return parts.length > 0 && h("div", { class: "notice report" }, folds);
}

/** @param {Service} service @param {(sheets: Prep.Data[]) => void} take */
export async function openLibrary(service, take, kinds = ["enemy", "sheet"]) {
  /** @param {string} kind */
  async function listOf(kind) {
    const pick = async (/** @type {string} */ name) => {
      const sheet = await service.item(kind, name);
      dialog.close();
      if (sheet) take([sheet]);
    };
    const picks = (await service.names(kind)).map((name) => button(name, () => pick(name)));
    const none = h("span", { class: "muted" }, t("prepare.none_saved"));
    return [
      h("h3", {}, service.title(kind)),
      h("div", { class: "row" }, picks.length ? picks : none),
    ];
  }
  const lists = await Promise.all(kinds.map(listOf));
  const dialog = openDialog(t("prepare.library"), ...lists);
}

/** @param {Service} service @param {Prep.Data} body */
export async function openCopyOut(service, body) {
  const reply = await service.ask("POST", "/ccfolia", { body });
  if (!reply) return;
  const box = h("textarea", { rows: 5, readonly: true }, reply.text);
  // The clipboard's own interface is not there on plain HTTP.
  const copy = () => {
    box.select();
    if (document.execCommand("copy")) fill(copier, t("invite.copied"));
  };
  const copier = button(t("invite.copy"), copy, { class: "primary" });
  openDialog(t("prepare.ccfolia"), labelled(t("prepare.ccfolia_how"), box), copier);
}
