/** What a seat can do without being asked, as the forms that the game describes. */

import { fieldSet, form, submitButton } from "../fields/form.js";
import { button, fill, h } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { openNewcomer } from "../prepare/table.js";

/** @param {Wire.ControlForm} control @param {Send} send @param {() => void} done */
function controlForm({ key, title, fields = [] }, send, done) {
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
    h("h3", {}, title),
    inputs.nodes,
    h("div", { class: "confirm" }, submit),
  );
}

/** @param {import("./table.js").Table} table */
export async function openControls(table) {
  const { send } = table;
  const reply = await send({ type: "controls" });
  if (!reply) return;
  const { controls = [] } = reply;
  const place = h(
    "div",
    {},
    h("p", { class: "muted" }, t(controls.length ? "controls.pick" : "controls.none")),
  );
  const entries = controls.map((control) => {
    const show = () => {
      if (control.key === "add") {
        dialog.close();
        return openNewcomer(table);
      }
      for (const other of entries) other.ariaPressed = String(other === entry);
      fill(
        place,
        controlForm(control, send, () => dialog.close()),
      );
      place.scrollIntoView({ block: "nearest" });
      /** @type {HTMLElement | null} */ (place.querySelector("input, textarea, button"))?.focus();
    };
    const entry = button(control.title, show, { class: "quiet", "data-control": control.key });
    return entry;
  });
  const list = h("div", { class: "control-list" }, entries);
  const dialog = openDialog(t("controls.title"), h("div", { class: "controls" }, list, place));
  dialog.classList.add("wide");
}
