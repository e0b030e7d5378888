/** The ways from the table into the forms, whose many modules load when one is first opened. */

import { button } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @import { Table } from "./table.js" */

/** The kind of form that each of the GM's controls opens. @type {Record<string, string>} */
export const KINDS = { add: "enemy", write_sheet: "enemy", write_scene: "scene", write_handout: "handout" };

/** @param {string} control */
export const isWriting = (control) => control in KINDS;

/** @type {(table: Table, control: string, id?: any) => Promise<unknown>} */
export const openWriting = async (table, control, id) =>
  (await import("../prepare/writing.js")).openWriting(table, control, id);

/** @param {Table} table */
export const openOwnSheets = async (table) => (await import("../prepare/table.js")).openOwnSheets(table);

/** @param {Table} table */
export const openSharing = async (table) => (await import("../prepare/table.js")).openSharing(table);

/** @param {Table} table */
export const openSequel = async (table) => (await import("../prepare/sequel.js")).openSequel(table);

/** Draws the seat's way on from a match that is over. @param {Table} table */
export function afterTheEnd(table) {
  if (table.isSpectator) return null;
  const [word, act] = table.isGm ? ["next", openSequel] : ["keep", openOwnSheets];
  return button(t(`prepare.sequel.${word}`), () => act(table), { class: "primary" });
}
