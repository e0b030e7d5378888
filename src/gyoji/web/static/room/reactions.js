/** The dock's ways not to miss a reaction: "stop for me", 今の待った, and the GM's answer to that. */

import { button, h } from "../lib/dom.js";
import { toolButton } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function reactionTools(table) {
  const { stops = false, missed = [], wishes = [] } = table.view.reactions;
  const stop = toolButton("pause", t("turn.stop"), () =>
    table.send({ type: "stop_for_me", on: !stops }),
  );
  stop.ariaPressed = String(stops);
  stop.title = t("turn.stop_hint");
  const asked = wishes.some(({ value }) => value === table.seat);
  const back = button(t("turn.back"), () => askBack(table, missed), { class: "back" });
  return h("span", { class: "reaction-tools" }, missed.length > 0 && !asked && back, !table.view.over && stop);
}

/** Ask for the one missed reaction, or let the user pick. @param {Table} table @param {Wire.Choice[]} missed */
function askBack(table, missed) {
  /** @param {Wire.Choice} choice */
  const ask = ({ value }) => table.send({ type: "ask_back", prompt: String(value) });
  if (missed.length === 1) return ask(missed[0]);
  const choices = missed.map((choice) =>
    button([choice.label.text, h("small", {}, choice.label.hint)], () => {
      dialog.close();
      return ask(choice);
    }),
  );
  const dialog = openDialog(t("turn.back_to"), h("div", { class: "missed" }, choices));
}

/** Draw each 今の待った that waits for the GM, who gets the buttons. @param {Table} table */
export function wishRows({ view, isGm, send }) {
  const rows = (view.reactions.wishes ?? []).map(({ value, label }) => {
    /** @param {boolean} granted */
    const rule = (granted) => send({ type: "grant", seat: String(value), granted });
    return h(
      "div",
      { class: "row wish" },
      h("p", { class: "grow" }, h("strong", {}, label.text), h("small", {}, label.hint)),
      isGm && button(t("turn.grant"), () => rule(true), { class: "primary" }),
      isGm && button(t("turn.decline"), () => rule(false)),
    );
  });
  return rows.length > 0 && h("div", { role: "status" }, rows);
}
