/** A scenario's simulation: its progress, and its results beside those of the run before. */

import { call } from "../lib/api.js";
import { button, fill, h, saveFile } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { drawTable } from "../widgets/tables.js";
import { changes } from "./changes.js";

/** @import { Form } from "./form.js" */
/** @typedef {Prep.Findings & {data: Prep.Data}} Run with the contents that were played */

/** Yields each line of JSON as it arrives. @param {Response} response */
async function* linesOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; (part = await reader?.read()) && !part.done; ) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Folds a table of shares alone under its title, which has their mean. @param {Wire.Table} table */
const drawFinding = (table) =>
  table.heads.length > 2
    ? drawTable(table)
    : h("details", {}, h("summary", {}, table.title), drawTable({ ...table, title: "" }));

/** @param {Run} run @param {string} title */
function column({ summary, cautions, tables, html, data }, title) {
  const file = new Blob([html], { type: "text/html" });
  return h(
    "section",
    { class: "stack", "aria-label": title },
    h("div", { class: "row" }, h("h3", {}, title), h("small", {}, summary)),
    cautions.map((text) => h("p", { class: "notice" }, text)),
    tables.map(drawFinding),
    h(
      "div",
      {},
      button(t("prepare.trial.report"), () => saveFile(`${data.title || "report"}.html`, file)),
    ),
  );
}

export class Trial {
  #progress = h("progress", { hidden: true, "aria-label": t("prepare.simulating") });
  #status = h("p", { role: "status", class: "muted" });
  #results = h("div", { class: "stack" });
  /** @type {HTMLElement} */
  node = h(
    "section",
    { class: "panel paper trial stack", hidden: true },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, t("prepare.trial.title")),
      button(t("prepare.trial.close"), () => (this.node.hidden = true)),
    ),
    this.#status,
    this.#progress,
    this.#results,
  );
  /** @type {Run | undefined} */
  #last;

  /** @param {Form} form */
  async run(form) {
    const { data } = form;
    const body = (await form.sound())?.toml;
    if (!body) return;
    this.node.hidden = this.#progress.hidden = false;
    this.#results.inert = true;
    this.#progress.removeAttribute("value");
    fill(this.#status, t("prepare.simulating"));
    const findings = await this.#play(form, body);
    this.#progress.hidden = true;
    this.#results.inert = false;
    if (findings) this.#show(form, { ...findings, data });
  }

  /** @param {Form} form @param {string} body @returns {Promise<Prep.Findings | undefined>} */
  async #play({ service: { bearer } }, body) {
    const failed = (/** @type {string} */ why) => fill(this.#status, why);
    const query = { live: "true" };
    const response = await call("POST", "/api/simulate", { bearer, body, query, failed });
    if (!response) return undefined;
    try {
      for await (const { done, planned, findings } of linesOf(response)) {
        if (findings) return findings;
        this.#progress.value = done / planned;
      }
    } catch {
      // The connection broke, which is told below.
    }
    failed(t("unreachable"));
    return undefined;
  }

  /** @param {Form} form @param {Run} run */
  #show(form, run) {
    const last = this.#last;
    this.#last = run;
    const changed = last ? changes(form.service.about.forms.scenario, last.data, run.data) : [];
    const lines = changed.length ? changed : [t("prepare.trial.unchanged")];
    fill(this.#status, run.footnote);
    fill(
      this.#results,
      last && [
        h("h3", {}, t("prepare.trial.changes")),
        h(
          "ul",
          {},
          lines.map((line) => h("li", {}, line)),
        ),
      ],
      h(
        "div",
        { class: "runs" },
        column(run, t("prepare.trial.now")),
        last && column(last, t("prepare.trial.before")),
      ),
    );
  }
}
