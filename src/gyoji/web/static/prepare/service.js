/** One game's preparation routes, as the host, a seat or a visitor. Each gives nothing if it failed. */

import { call } from "../lib/api.js";
import { confirmed, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";

export class Service {
  about = /** @type {Prep.Forms} */ ({});

  /** @param {string} game @param {string} bearer @param {string} [room] */
  constructor(game, bearer, room) {
    this.game = game;
    this.bearer = bearer;
    this.room = room;
  }

  /**
   * @param {string} method @param {string} path
   * @param {{body?: Prep.Data | Blob | string, query?: Record<string, string>,
   *   failed?: (why: string) => void}} options
   */
  async call(method, path, { body, query, failed } = {}) {
    const named = body instanceof File && { name: body.name };
    return call(method, `/api/prepare/${this.game}${path}`, {
      bearer: this.bearer,
      query: { ...named, ...query, ...(this.room && { room: this.room }) },
      body: body instanceof Blob || typeof body === "string" ? body : JSON.stringify(body),
      failed,
    });
  }

  /** Calls a route that answers in JSON. @param {Parameters<Service["call"]>} request */
  async ask(...request) {
    return (await this.call(...request))?.json();
  }

  /** @param {(why: string) => void} [failed] */
  async load(failed) {
    const about = await this.ask("GET", "", { failed });
    if (about) this.about = about;
    return Boolean(about);
  }

  /** Whether they have no key, and so no library, and can prepare only a character of their own. */
  get isVisitor() {
    return !this.bearer;
  }

  /** Who keeps the files that a form is given. */
  get holder() {
    return { room: this.room, token: this.bearer };
  }

  /** Lists the kinds of form that can be opened. */
  get kinds() {
    const all = [...new Set(["scenario", "sheet", "enemy", ...Object.keys(this.about.forms)])];
    return this.isVisitor ? all.filter((kind) => kind === "sheet" || kind === "build") : all;
  }

  /** The game's words. Only a game that has them has the nodes that need them. */
  get language() {
    return /** @type {Prep.Language} */ (this.about.language);
  }

  get sheet() {
    const list = this.about.forms.scenario.fields.find(({ key }) => key === "fighters")?.node;
    return /** @type {Prep.Struct} */ (/** @type {Prep.List} */ (list).item);
  }

  /**
   * Tells an enemy from a character: it has one of the switches that a new enemy starts with.
   * @param {Prep.Data} sheet
   */
  kindOf(sheet) {
    const marks = Object.entries(this.about.starters.enemy).filter(([, on]) => on === true);
    return marks.some(([key]) => sheet[key]) ? "enemy" : "sheet";
  }

  /** Gives a sheet's side, unless it is the one that a new sheet starts with. @param {Prep.Data} sheet */
  ownSide({ side }) {
    return Object.values(this.about.starters).some((each) => each.side === side) ? undefined : side;
  }

  /** @param {string} kind */
  title(kind) {
    return this.about.definitions[kind] ?? t(`prepare.kind.${kind}`);
  }

  /** @param {string} kind @returns {Promise<string[]>} */
  async names(kind) {
    if (this.isVisitor) return [];
    return (await this.ask("GET", `/library/${kind}`)) ?? [];
  }

  /** @param {string} kind @param {string} name @returns {Promise<Prep.Data | undefined>} */
  item(kind, name) {
    return this.ask("GET", `/library/${kind}`, { query: { name } });
  }

  /** @param {string} kind @param {Prep.Data} body */
  async save(kind, body) {
    let reply = await this.ask("PUT", `/library/${kind}`, { body });
    if (reply?.taken) {
      const warning = t("prepare.replace_warning", { name: reply.taken });
      if (!(await confirmed(t("prepare.replace"), warning))) return false;
      reply = await this.ask("PUT", `/library/${kind}`, { body, query: { replace: "true" } });
    }
    if (!reply) return false;
    if (kind in this.about.definitions) await this.load(); // its name is now on offer
    toast(t("prepare.saved", { name: body.name ?? body.title }));
    return true;
  }
}
