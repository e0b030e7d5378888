/** The foot of the table: whose turn it is, and this seat's prompt. */

import { hasChoice } from "../fields/field.js";
import { button, classes, fill, h, keeper, rewind } from "../lib/dom.js";
import { iconButton, toolButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { drawLine } from "../talk/line.js";
import { DiceTray } from "../widgets/dice.js";
import { closeMenu } from "../widgets/menu.js";
import { afterTheEnd, openOwnSheets, openSharing } from "./forms.js";
import { openInvites } from "./invites.js";
import { promptForm } from "./prompt.js";
import { reactionTools, wishRows } from "./reactions.js";
import { exportButtons } from "./settings.js";

const RECENT_LINES = 12;

export class Dock {
  #status = h("p", { class: "status grow", role: "status" });
  #turn = h("div", { class: "turn" });
  #body = h("div", { class: "dock-body" });
  /** What just happened, for a phone, where the log is out of sight. */
  #recent = h("div");
  #tray = new DiceTray();
  node = h(
    "section",
    { class: "dock", tabindex: -1, "aria-label": t("turn.title") },
    h(
      "div",
      { class: "recent", tabindex: 0, role: "group", "aria-label": t("turn.recent") },
      this.#recent,
    ),
    this.#turn,
    this.#body,
    this.#tray.node,
  );
  /** @type {string | undefined} the prompt that the user turned to, of several */
  #wanted;
  /** On a phone, gives a long prompt most of the screen until it is answered. */
  #raiser = iconButton("raise", t("turn.raise"), () => this.#raise(!this.#raised), {
    class: "quiet square raiser",
  });
  #kept = keeper();

  /** @param {import("./table.js").Table} table @param {import("./play.js").PlayArea} play */
  constructor(table, play) {
    this.table = table;
    this.play = play;
    play.node.addEventListener("present", () => this.#raise(false));
  }

  /** @param {Wire.Update} [update] */
  draw(update) {
    const { prompts, changeable, over, open_sheets, reactions } = this.table.view;
    if (update?.prompts) this.#wanted = undefined;
    if (update?.lines) this.#recount(update.lines, update.fresh_log);
    if (update?.lines && !update.fresh_log) this.#tray.show(update.lines);
    const all = [...prompts, ...changeable];
    const prompt = all.find(({ id }) => id === this.#wanted) ?? all.at(0);

    const hurried = prompt?.countdown && !prompt.answered;
    this.node.className = classes(
      "dock",
      prompts.length > 0 && (hurried ? "may-react" : "your-turn"),
      prompt && "asking",
      over && "over",
    );
    const words = this.#statusOf(prompt);
    if (this.#status.textContent !== words) this.#status.textContent = words;
    const playing = typeof open_sheets !== "number" && !this.table.isSpectator;
    fill(
      this.#turn,
      this.#status,
      hurried && this.#countdown(prompt),
      playing && this.#kept("reactions", [reactions, over], () => reactionTools(this.table)),
      this.table.isGm && (typeof open_sheets === "number" ? this.#sharing() : this.#gmTools()),
      prompt && !hurried && this.#raiser,
    );
    fill(
      this.#body,
      this.#kept("wishes", [reactions], () => wishRows(this.table)),
      all.length > 1 &&
        h(
          "div",
          { class: "actors" },
          all.map((each) => this.#actorTab(each, each === prompt)),
        ),
      this.#kept("prompt", [JSON.stringify(prompt)], () => this.#form(prompt)),
      Boolean(open_sheets) && this.#kept("sheet", [this.#allIn()], () => this.#sheetButton()),
      over && this.#kept("sequel", [], () => afterTheEnd(this.table)),
      over && this.#kept("exports", [], () => exportButtons(this.table)),
      this.#absent() && this.#kept("invite", [], () => this.#invitation()),
    );
    // A keyboard that is nowhere else starts from here, also when its button has just gone.
    if (prompt)
      requestAnimationFrame(
        () => document.activeElement === document.body && this.node.focus({ preventScroll: true }),
      );
  }

  /** @param {Wire.Prompt} [prompt] */
  #form(prompt) {
    closeMenu();
    rewind(this.#body);
    this.#raise(false);
    if (prompt)
      return promptForm(prompt, this.table, this.play, () => this.#mayClose(prompt) && this.#hold());
    this.play.offer([]);
    return null;
  }

  /** @param {Wire.Prompt} [prompt] */
  #statusOf(prompt) {
    const { seats, over, winners, countdown } = this.table.view;
    if (over) return winners.length ? t("turn.won", { who: winners }) : t("turn.over");
    if (prompt && !prompt.answered) return this.#callOf(prompt);
    const { open_sheets, handed_in: who = [] } = this.table.view;
    if (open_sheets) return this.#allIn() ? t("prepare.own.in", { who }) : t("prepare.own.waiting");
    const holding = seats.filter(({ id }) => countdown.held?.includes(id)).map(({ name }) => name);
    if (holding.length) return t("turn.held_by", { who: holding });
    const awaited = seats.filter((seat) => seat.awaited).map(({ name }) => name);
    return awaited.length ? t("turn.waiting", { who: awaited }) : t("turn.free");
  }

  /**
   * Words the status line. A countdown with nothing to choose is a pause, not a question.
   * @param {Wire.Prompt} prompt
   */
  #callOf({ countdown, fields, name: who }) {
    if (!countdown) return t("turn.yours", { who });
    if (fields.some(hasChoice)) return t("turn.react", { who });
    return t(this.#running ? "turn.passing" : "turn.paused", { who });
  }

  get #raised() {
    return this.#raiser.ariaExpanded === "true";
  }

  /** @param {boolean} raised */
  #raise(raised) {
    this.#raiser.ariaExpanded = String(raised);
  }

  get #running() {
    return this.table.view.countdown.seconds !== undefined;
  }

  /** Whether play can go on before this seat answers. @param {Wire.Prompt} prompt */
  #mayClose({ countdown, answered }) {
    const { seat, view } = this.table;
    const awaited = view.seats.some(({ id, awaited }) => id === seat && awaited);
    return countdown && !answered && (this.#running || !awaited);
  }

  #hold() {
    return this.table.send({ type: "hold" });
  }

  /** @param {Wire.Prompt} prompt */
  #countdown(prompt) {
    const { view, seat, deadline } = this.table;
    const mayClose = this.#mayClose(prompt);
    return this.#kept("countdown", [view.countdown, mayClose], () => {
      if (view.countdown.held?.includes(seat)) return h("span", { class: "badge" }, t("turn.held"));
      const hold = button(t("turn.hold"), () => this.#hold(), { class: "hold" });
      if (!this.#running) return mayClose && hold;
      const fuse = h("span", { class: "fuse" });
      fuse.animate(
        { scale: ["1 1", "0 1"] },
        { duration: Math.max(0, deadline - performance.now()), fill: "forwards" },
      );
      return h("div", {}, fuse, hold);
    });
  }

  /** Whether this seat has handed in every sheet that it may. */
  #allIn() {
    return this.table.view.handed_in?.length === this.table.view.open_sheets;
  }

  #sheetButton() {
    const open = () => openOwnSheets(this.table);
    if (this.#allIn()) return h("div", {}, button(t("prepare.own.amend"), open));
    return h("div", {}, button(t("prepare.own.call"), open, { class: "primary" }));
  }

  #sharing() {
    return this.#kept("sharing", [], () =>
      toolButton("sheet", t("prepare.share.title"), () => openSharing(this.table)),
    );
  }

  #gmTools() {
    const { send, view } = this.table;
    const { undoable = [] } = view;
    const undo = this.#kept("undo", [JSON.stringify(undoable)], () =>
      h("span", { class: "undo" }, undoable.map((input, at) => this.#undoButton(input, at > 0))),
    );
    const pass = this.#kept("pass", [], () =>
      toolButton("pass", t("turn.pass"), () => send({ type: "control", key: "pass_for_all" })),
    );
    pass.disabled = !view.seats.some((seat) => seat.awaited);
    return [undo, pass];
  }

  /**
   * Names the input that it undoes, and sends its id, so that a newer one is never taken instead.
   * @param {Wire.Choice} input @param {boolean} own
   */
  #undoButton({ value, label }, own) {
    const undo = () => this.table.send({ type: "control", key: "undo", values: { input: value } });
    const verb = t(own ? "turn.undo_own" : "turn.undo");
    const tool = toolButton("undo", verb, undo);
    tool.title = [label.text, label.hint].filter(Boolean).join(": ");
    tool.ariaLabel = `${verb}: ${tool.title}`;
    tool.append(h("small", {}, own ? label.hint || label.text : tool.title));
    return tool;
  }

  /** @param {Wire.Prompt} prompt @param {boolean} shown */
  #actorTab({ id, name, answered }, shown) {
    const turnTo = () => {
      this.#wanted = id;
      this.draw();
    };
    return button(answered ? `✓ ${name}` : name, turnTo, { "aria-pressed": shown });
  }

  /** Tells whether the GM is waiting for someone who has not come. */
  #absent() {
    const { seats, online, open_sheets } = this.table.view;
    const gathering = typeof open_sheets === "number";
    return (
      this.table.isGm && seats.some(({ id, awaited }) => (awaited || gathering) && !online[id])
    );
  }

  #invitation() {
    const invite = button(t("invite.show"), () => openInvites(this.table), { class: "primary" });
    return h(
      "div",
      { class: "row absent" },
      h("span", { class: "muted" }, t("turn.absent")),
      invite,
    );
  }

  /** @param {Wire.Line[]} lines @param {boolean} [fresh] */
  #recount(lines, fresh) {
    const drawn = lines
      .filter((line) => !line.undone)
      .slice(-RECENT_LINES)
      .map((line) => drawLine(line, this.table));
    fill(this.#recent, [...(fresh ? [] : this.#recent.children), ...drawn].slice(-RECENT_LINES));
  }
}
