/** The skill grid and plain tables. */

import { classes, h } from "../lib/dom.js";
import { panel, toneClass } from "./parts.js";

/** @param {string} kind @param {string} title @param {HTMLElement[]} heads @param {HTMLElement[][]} rows */
function table(kind, title, heads, rows) {
  const head = heads.length > 0 && h("thead", {}, h("tr", {}, heads));
  const body = h(
    "tbody",
    {},
    rows.map((cells) => h("tr", {}, cells)),
  );
  return panel(
    kind,
    title,
    h("div", { class: "sideways", tabindex: 0 }, h("table", {}, head, body)),
  );
}

/** @param {Wire.SkillGrid} grid */
export function drawSkills({ title, heads, rows, joined = [] }) {
  /** @param {"th" | "td"} kind @returns {(square: Wire.Square, column: number) => HTMLElement} */
  const box =
    (kind) =>
    ({ label, note, tone }, column) =>
      h(
        kind,
        { class: classes(toneClass(tone), joined.includes(column) && "joined") },
        h("span", {}, label),
        note && h("small", {}, note),
      );
  return table(
    "skills",
    title,
    heads.map(box("th")),
    rows.map((row) => row.map(box("td"))),
  );
}

/** @param {Wire.Table} widget */
export const drawTable = ({ title, heads, rows }) =>
  table(
    "facts",
    title,
    heads.map((head) => h(head ? "th" : "td", {}, head)),
    rows.map((row) => row.map((text) => h("td", {}, text))),
  );
