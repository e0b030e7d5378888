/** What a seat can do without being asked, as the forms that the game describes. */

import { fieldInput } from "../fields/field.js";
import { fieldSet, form, submitButton } from "../fields/form.js";
import { groupBy } from "../lib/collections.js";
import { button, fill, h } from "../lib/dom.js";
import { folded } from "../lib/input.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { isWriting, openSequel, openWriting } from "./forms.js";
import { VALUE_CONTROLS, aimedAt, fighterField } from "./subject.js";

const MOST_WITHOUT_SEARCH = 12;
/** Where the controls that every game has are listed. A game's own come between them. */
const STANDARD = Object.entries({
  values: VALUE_CONTROLS.join(" "),
  story: "go_to_scene go_to_fight go_to_ending write_scene move_scene skip_scene next_scenario",
  handouts: "show_handout give_secret reveal_secret swap_secret hand_over_prize write_handout",
  reveal: "bring_on open_sheet reveal_name reveal_side",
  flow: "undo amend_roll next_roll pass_for_all end_action end_match",
  cast: "add clone write_sheet send_off call_back remove bring_back hand_to_bot reseat standing_order",
});
const HEADINGS = ["values", "fighter", "scene", "story", "handouts", "reveal", "flow", "cast"];

/** @param {Wire.ControlForm} control @param {Send} send @param {() => void} done */
export function controlForm({ key, title, fields = [] }, send, done) {
  const submit = submitButton(t("controls.use"));
  const refresh = () => (submit.disabled = !inputs.ready());
  const inputs = fieldSet(fields, { changed: refresh });
  const use = async () => {
    submit.disabled = true;
    if (await send({ type: "control", key, values: inputs.values() })) done();
    refresh();
  };
  refresh();
  return form(
    use,
    { class: "stack" },
    title && h("h3", {}, title),
    inputs.nodes,
    h("div", { class: "confirm" }, submit),
  );
}

/**
 * @param {Map<Wire.ControlForm, HTMLElement>} entries
 * @param {(value: unknown) => boolean} isFighter
 */
function controlList(entries, isFighter) {
  const headed = groupBy(
    [...entries.keys()],
    (control) =>
      STANDARD.find(([, keys]) => keys.split(" ").includes(control.key))?.[0] ??
      (fighterField(control, isFighter) ? "fighter" : "scene"),
  );
  const groups = HEADINGS.filter((heading) => headed.has(heading)).map((heading) => {
    const title = t(`controls.group.${heading}`);
    const buttons = headed.get(heading)?.map((control) => entries.get(control));
    return h(
      "div",
      { class: "group", role: "group", "aria-label": title },
      h("span", { class: "group-title" }, title),
      h("div", { class: "choices" }, buttons),
    );
  });
  const oninput = () => {
    for (const [{ title }, entry] of entries)
      entry.hidden = !folded(title).includes(folded(search.value));
  };
  const title = t("controls.search");
  const search = h("input", { placeholder: title, "aria-label": title, oninput });
  return h("div", { class: "control-list" }, entries.size > MOST_WITHOUT_SEARCH && search, groups);
}

/** @param {import("./table.js").Table} table @param {import("./subject.js").Subject} [subject] */
export async function openControls(table, subject) {
  const { send } = table;
  const reply = await send({ type: "controls" });
  if (!reply) return;
  /** @param {unknown} value */
  const isFighter = (value) => typeof value === "string" && table.cast.cards.has(value);
  const controls = (reply.controls ?? []).flatMap((control) =>
    subject && control.key !== "write_sheet" ? aimedAt(control, subject, isFighter) : control,
  );
  const hint = t(controls.length ? "controls.pick" : "controls.none");
  const place = h("div", { class: "control-form" }, h("p", { class: "muted" }, hint));

  /** @param {Wire.ControlForm} control */
  function show(control) {
    /** @param {unknown} [id] */
    const write = (id) => (dialog.close(), openWriting(table, control.key, id));
    if (control.key === "next_scenario") return (dialog.close(), openSequel(table));
    const writes = isWriting(control.key);
    const which = writes && !subject && control.fields?.find(({ kind }) => kind === "one");
    if (writes && !which) return write(subject?.card.id);
    for (const [each, entry] of entries) entry.ariaPressed = String(each === control);
    fill(
      place,
      which
        ? [h("h3", {}, control.title), fieldInput(which, { send: write }).node]
        : controlForm(control, send, () => dialog.close()),
    );
    place.scrollIntoView({ block: "nearest" });
    // With the fighter filled in already, what is left to do is to type.
    const box = subject && place.querySelector("input:not([type=checkbox]), textarea");
    const first = box || place.querySelector("input, textarea, button");
    if (first instanceof HTMLElement) first.focus();
    if (first instanceof HTMLInputElement) first.select();
  }

  const entries = new Map(
    controls.map((control) => [
      control,
      button(control.title, () => show(control), { "data-control": control.key }),
    ]),
  );
  const dialog = openDialog(
    subject ? t("controls.of", { who: subject.card.name }) : t("controls.title"),
    h("div", { class: "controls" }, controlList(entries, isFighter), place),
  );
  dialog.classList.add("wide");
  // A gauge that the game works out, such as life in six fields, has no one value to open.
  const editor = controls.find(
    ({ key, fields }) => VALUE_CONTROLS.includes(key) && fields?.[0].choices?.length === 1,
  );
  if (subject?.gauge && editor?.fields?.[0].default) show(editor);
}
