/** The address at which friends reach this server, and the host's tunnel, which gives it one. */

import { call } from "../lib/api.js";
import { button, fill, h, keeper, labelled } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { confirmed, openDialog, toast } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { copyRow } from "./links.js";

const LOOPBACK = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:|$)/;
/** @type {Record<string, number>} How often to look at a running tunnel, by its state. */
const LOOK_MS = { starting: 500, open: 2000 };

/** Gives the address where friends reach this server, as far as this browser can tell. */
const knownOrigin = () => (LOOPBACK.test(location.origin) && recall("address")) || location.origin;

/**
 * Reads an address as it is typed or pasted: perhaps full-width, with a path, or without a scheme.
 * @param {string} typed
 */
function originOf(typed) {
  const text = typed.normalize("NFKC").trim();
  const guessed = /^[\d.]+(:|$)|:\d+/.test(text) ? `http://${text}` : `https://${text}`;
  const url = /^https?:\/\//i.test(text) ? text : guessed;
  return URL.canParse(url) ? new URL(url).origin : knownOrigin();
}

export class Sharing {
  node = h("div", { class: "sharing" });
  /** @type {Wire.Tunnel | undefined} Only the host is told of it. */
  #tunnel;
  #nextLook = 0;
  #kept = keeper();
  #address = h("input", { value: recall("ownAddress"), inputmode: "url" });
  #addressField = labelled(t("invite.address"), this.#address);

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.#address.oninput = () => {
      remember("ownAddress", this.#address.value);
      changed();
    };
  }

  get origin() {
    return this.#tunnel?.address || originOf(this.#address.value);
  }

  /** Finds out how the tunnel is, and goes on looking while it runs. */
  look = () => this.#ask("GET", () => {});

  /** @param {string} method @param {(why: string) => void} failed */
  async #ask(method, failed) {
    const bearer = recall("hostKey");
    if (!bearer) return;
    const before = this.#tunnel;
    const response = await call(method, "/api/tunnel", { bearer, failed });
    const now = (this.#tunnel = (await response?.json()) ?? before);
    const pause = now && LOOK_MS[now.state];
    clearTimeout(this.#nextLook);
    if (pause) this.#nextLook = setTimeout(this.look, pause);
    this.changed();
    // Friends have been cut off, which the GM must not miss while the dialog is closed.
    if (before?.address && !now?.address && !this.node.isConnected)
      openDialog(t("share.closed"), h("p", {}, now?.why || t("share.again")));
  }

  draw() {
    const tunnel = this.#tunnel;
    const local = LOOPBACK.test(this.origin);
    this.#address.placeholder = knownOrigin();
    fill(
      this.node,
      local && h("p", { class: "notice verbatim" }, t("invite.loopback")),
      tunnel && this.#kept("tunnel", Object.values(tunnel), () => this.#tunnelRow(tunnel)),
      !tunnel?.address && this.#addressField,
    );
  }

  /** @param {Wire.Tunnel} tunnel */
  #tunnelRow({ state, address, why, install }) {
    const stop = async () => {
      if (address && !(await confirmed(t("share.stop"), t("share.stop_warning")))) return;
      await this.#ask("DELETE", toast);
    };
    const act =
      state in LOOK_MS
        ? button(t("share.stop"), stop)
        : button(t("share.start"), () => this.#ask("POST", toast), { class: "primary" });
    const told = h("span", { class: "grow", role: "status" }, why || t(`share.${state}`, { address }));
    return h(
      "div",
      { class: `tunnel ${state}` },
      install ? [told, copyRow(install, t("share.command")), act] : h("div", { class: "row" }, told, act),
    );
  }
}
