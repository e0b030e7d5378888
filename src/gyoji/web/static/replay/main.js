/** A saved replay: the table as one seat saw it, a step at a time, beside the log. */

import { button, fill, h, labelled, select } from "../lib/dom.js";
import { patched } from "../lib/patches.js";
import { t } from "../lib/words.js";
import { PlayArea } from "../room/play.js";
import { Cast } from "../widgets/cast.js";
import { tag } from "../widgets/parts.js";
import { Script } from "./script.js";
import { Stepper } from "./stepper.js";

/** @import { Table } from "../room/table.js" */

/** @type {Wire.Replay} */
const replay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const { body, documentElement } = document;

/** @type {Wire.Widget[][]} by step */
const views = [];
for (const step of replay.steps) views.push(patched(step.widgets, views.at(-1) ?? []));

/** @type {Wire.Stage[]} by step */
const stages = [];
for (const step of replay.steps) stages.push(step.stage ?? stages.at(-1) ?? {});

/** @param {Wire.Widget[]} widgets */
const cardsIn = (widgets) => widgets.flatMap((each) => (each.type === "roster" ? each.cards : []));

/**
 * Makes a stand-in for the table, with just what drawing needs.
 * @param {Wire.Widget[]} widgets @param {Wire.FighterCard[]} cards @param {Wire.Stage} stage
 */
function still(widgets, cards, stage = {}) {
  /** @type {Partial<Wire.View>} */
  const view = { widgets, stage, seats: [], voices: replay.voices };
  const cast = new Cast(cards, replay.voices);
  /** @type {Partial<Table>} */
  const table = { view: /** @type {Wire.View} */ (view), cast, seat: "spectator", speakers: [] };
  return /** @type {Table} */ (table);
}

const everyone = new Map(views.flatMap(cardsIn).map((card) => [card.id, card]));
const speakers = [...everyone.values()].map(({ id, name, side }) => ({ id, name, side }));
const script = new Script(replay, still([], speakers), (step) => stepper.go(step));
const stepper = new Stepper(views.length, show);
const play = new PlayArea(still([], []));
const banner = h("div", { class: "tags banner" });

/** @param {number} step */
function show(step) {
  const widgets = views[step];
  play.table = still(widgets, cardsIn(widgets), stages[step]);
  play.hear(replay.lines.slice(0, replay.steps[step].upto), true);
  play.draw();
  fill(banner, widgets.flatMap((each) => (each.type === "banner" ? each.tags : [])).map(tag));
  fill(stepper.recent, script.linesOf(step));
  script.mark(step);
}

/** The buttons that switch between the table and the talk, on a phone. */
const panes = ["table", "talk"].map((pane) =>
  button(t(`replay.pane.${pane}`), () => showPane(pane), { "data-pane": pane }),
);

/** @param {string} pane */
function showPane(pane) {
  body.dataset.showing = pane;
  for (const tab of panes) tab.ariaPressed = String(tab.dataset.pane === pane);
  script.mark(stepper.step);
}

const themes = select(
  ["system", "light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]),
  "system",
  (theme) => (documentElement.dataset.theme = theme),
);
const about = h("p", { class: "muted" }, `${replay.game_name} · ${replay.viewer}`);
const title = h("div", { class: "title" }, h("div", {}, h("h1", {}, replay.title), about));

body.classList.add("room");
fill(
  body,
  h("header", {}, title, banner, labelled(t("theme.title"), themes)),
  h("nav", { class: "panes" }, panes),
  h("main", {}, play.node, stepper.node, script.node),
);
showPane("table");
stepper.go(0);
