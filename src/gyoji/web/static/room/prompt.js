/** One prompt. A click on a choice of its first field sends it, with the riders as they are set. */

import { fieldInput, hasChoice } from "../fields/field.js";
import { form, submitButton } from "../fields/form.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { isLineup, lineupSet } from "../story/lineup.js";
import { PromptOdds } from "./odds.js";
import { riderSet } from "./riders.js";

/** Clears the picks that a field suggests, unless there are no others to make. @param {Wire.Field} field */
const unpicked = (field) =>
  field.kind === "some" && hasChoice(field) ? { ...field, default: [] } : field;

/** Sets the fields as they start: from the answer given, if there is one. @param {Wire.Prompt} prompt */
function presetFields({ fields, answered }) {
  if (!answered) return fields.map(unpicked);
  const [answer] = /** @type {unknown[]} */ (answered);
  const whole = answer !== null && typeof answer === "object" && !Array.isArray(answer);
  const given = /** @type {Record<string, unknown>} */ (
    whole ? answer : { [fields[0].key]: answer }
  );
  return fields.map((field) =>
    field.key in given ? { ...field, default: given[field.key] } : field,
  );
}

/**
 * @param {Wire.Prompt} prompt @param {import("./table.js").Table} table
 * @param {import("./play.js").PlayArea} play @param {() => void} fiddled told when an input is changed
 */
export function promptForm(prompt, table, play, fiddled) {
  const [first, ...rest] = presetFields(prompt);
  const odds = new PromptOdds(prompt, table);
  let sending = false;

  /** @param {unknown} value */
  async function send(value) {
    if (sending) return;
    node.ariaBusy = String((sending = true));
    await table.send({
      type: "answer",
      prompt: prompt.id,
      value: { ...riders.values(), [first.key]: value },
    });
    node.ariaBusy = String((sending = false));
  }

  function refresh() {
    confirm.disabled = !((main.ready?.() ?? true) && riders.ready());
    play.offer([...(main.offers?.() ?? []), ...riders.offers()], prompt.actor);
    odds.ride(riders.values());
  }

  /** @type {import("../fields/field.js").Hooks} */
  const hooks = {
    changed: () => (refresh(), fiddled()),
    toMap: () => play.board?.present(),
    preview: (choice) => play.board?.preview(choice),
    isOpenGround: (cell) => play.board?.isOpenGround(cell) ?? false,
  };
  const main = fieldInput(first, { ...hooks, send, answered: Boolean(prompt.answered) });
  const riders = isLineup(prompt)
    ? lineupSet(rest, hooks)
    : riderSet(rest.filter(hasChoice), hooks, fiddled, hasChoice(first));
  const confirm = submitButton(t("confirm"));
  const node = form(
    () => main.instant || send(main.value()),
    { class: "prompt", "data-prompt": prompt.id, "data-answered": Boolean(prompt.answered) },
    h(
      "h2",
      {},
      first.title,
      main.note,
      Boolean(prompt.answered) && h("span", { class: "tally" }, t(prompt.countdown ? "turn.early" : "turn.changeable")),
    ),
    // A choice is sent at a click, so its riders come first. A number stays under its title.
    first.kind === "number" ? [main.node, riders.node] : [riders.node, main.node],
    odds.node,
    !main.instant && h("div", { class: "confirm" }, confirm),
  );
  refresh();
  return node;
}
