/** A workshop: what the build is, what it cost, and each change that could be made next. */

import { groupBy } from "../lib/collections.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { drawTable } from "../widgets/tables.js";

/** @import { Form } from "./form.js" */

export class Garage {
  offers = h("section", { class: "panel offers stack" });
  tables = h("div", { class: "stack appraisal" });
  #group = "";
  /** @type {Prep.Data} the contents that the offers start from */
  #appraised = {};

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
