/** A workshop: what the build is, what it cost, and each change that could be made next. */

import { groupBy } from "../lib/collections.js";
import { button, fill, h } from "../lib/dom.js";
import { openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { drawTable } from "../widgets/tables.js";
import { struct } from "./fields.js";
import { Form } from "./form.js";
import { fileButton } from "./sources.js";

export class Garage {
  offers = h("section", { class: "panel offers stack" });
  tables = h("div", { class: "stack appraisal" });
  #group = "";
  /** @type {Prep.Data} the contents that the offers start from */
  #appraised = {};

  /** Lays the offers and the tables out around the build's form. @param {Form} form */
  around(form) {
    const paper = h("section", { class: "panel paper" }, form.node);
    const changes = h("div", { class: "stack" }, this.offers, paper);
    return h("div", { class: "garage" }, changes, this.tables);
  }

  /** @param {Form} form @param {Prep.Appraisal | undefined} appraisal */
  show(form, appraisal) {
    this.offers.hidden = !appraisal;
    if (!appraisal) return fill(this.tables);
    const { tables, faults, offers } = appraisal;
    this.#appraised = form.data;
    if (faults.length) {
      form.status.dataset.state = "fault";
      fill(form.status, h("span", {}, faults.join(" / ")));
    } else {
      const balance = tables.at(-1)?.rows.at(-1)?.filter(Boolean); // the bill's last line
      fill(form.status, h("span", {}, balance?.join(" ")));
    }
    fill(this.tables, tables.map(drawTable));
    this.#showOffers(
      form,
      groupBy(offers, (offer) => offer.group),
    );
  }

  /** @param {Form} form @param {Map<string, Prep.Offer[]>} groups */
  #showOffers(form, groups) {
    if (!groups.has(this.#group)) [this.#group] = groups.keys();
    const tabs = [...groups.keys()].map((group) => {
      const open = () => {
        this.#group = group;
        this.#showOffers(form, groups);
      };
      return button(group, open, { "aria-pressed": group === this.#group });
    });
    const offers = groups.get(this.#group)?.map((offer) => this.#offer(form, offer));
    const focused = [...this.offers.querySelectorAll("button")].findIndex((each) =>
      each.matches(":focus"),
    );
    fill(
      this.offers,
      h("h2", {}, t("prepare.garage.offers")),
      h("div", { class: "row" }, tabs),
      h("div", { class: "offer-list" }, offers),
    );
    this.offers.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /** @param {Form} form @param {Prep.Offer} offer */
  #offer(form, { label, cost, gives, barred, build }) {
    const take = () => {
      if (barred || form.data !== this.#appraised) return; // it would undo a later change
      form.change(form.root, build);
      form.check();
    };
    const words = [
      h("span", { class: "row" }, h("strong", { class: "grow" }, label), cost),
      gives && h("small", {}, gives),
      barred && h("small", { class: "why" }, barred),
    ];
    return button(words, take, { class: "offer", "aria-disabled": Boolean(barred) });
  }
}

/**
 * Takes the sheet in a form into the garage, and puts the finished one back.
 * @param {Form} sheetForm @param {string} place
 */
export async function openGarage(sheetForm, place) {
  const { service, data } = sheetForm;
  const asBuild = (/** @type {Prep.Data} */ body) =>
    service.ask("POST", `/sheets/${place}/build`, { body });
  const build = await asBuild(data);
  if (!build) return;
  const garage = new Garage();
  const omit = ["game", "side"];
  /** @type {Form} */
  const form = new Form(service, build, {
    draw: (drawn) => struct(drawn, service.about.forms.build, drawn.root, { omit }),
    checkAt: "/check/build",
    changed: () => {},
    judged: ({ appraisal }) => garage.show(form, appraisal),
  });
  /** @param {File} body */
  async function open(body) {
    const found = await service.ask("POST", "/open", { body });
    const opened = found && (found.kind === "build" ? found.data : await asBuild(found.data));
    if (opened) form.change(form.root, opened);
  }
  async function finish() {
    const appraisal = (await form.sound())?.appraisal;
    if (!appraisal?.sheet) return appraisal && toast(appraisal.faults.join("\n"));
    sheetForm.change(sheetForm.root, { ...appraisal.sheet, _extras: data._extras });
    dialog.close();
  }
  const done = button(t("prepare.garage.done"), finish, { class: "primary" });
  const dialog = openDialog(
    t("prepare.kind.build"),
    h("div", { class: "row" }, fileButton(t("prepare.upload"), open)),
    garage.around(form),
    h("div", { class: "prep-bar" }, form.status, h("div", { class: "row" }, form.undoButton, done)),
  );
  dialog.classList.add("wide", "sheet-dialog");
}
