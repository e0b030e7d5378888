/** One line of the log. */

import { button, classes, h, styled } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { diceOf } from "../widgets/dice.js";

const TO_LAST_ARROW = /^.*(＞| > )/s;

/** A roll shows its working; the outcome after the last arrow is what the eye looks for. @param {string} text */
function working(text) {
  const cut = text.match(TO_LAST_ARROW)?.[0].length;
  return cut ? [text.slice(0, cut), h("b", {}, text.slice(cut))] : text;
}

/** @param {Wire.Bar[]} bars */
export function chart(bars) {
  const highest = Math.max(...bars.map(([, chance]) => chance));
  const rows = bars.map(([label, chance, marked]) =>
    h(
      "tr",
      { class: classes(marked && "marked") },
      h("th", { scope: "row" }, marked && "✓ ", label),
      h("td", {}, styled(h("span", { class: "bar" }), { "--share": chance / highest })),
      h("td", {}, `${(100 * chance).toFixed(1)}%`),
    ),
  );
  return h("table", { class: "chart" }, rows);
}

/** A button that goes once its request is done. @param {string} label @param {() => Promise<unknown>} request */
function onceButton(label, request) {
  const once = button(label, async () => (await request()) && once.remove());
  return once;
}

/** @param {Wire.Line} line @param {import("../room/table.js").Table} table */
export function drawLine(line, { cast, view, send }) {
  const { kind, text, tone, name = "", speaker = "", to, result, secret, confirm } = line;
  const marks = classes("line", kind, tone && `is-${tone}`, line.private && "private");
  const why = t(line.unseen ? "talk.unseen" : "talk.private");
  const lock =
    line.private &&
    h("span", { role: "img", "aria-label": why, title: why }, icon(line.unseen ? "unseen" : "lock"));
  const extras = [
    result && h("p", { class: "result" }, working(result), diceOf(line)),
    line.chart && chart(line.chart),
    secret && onceButton(t("talk.reveal"), () => send({ type: "reveal", secret })),
    confirm && onceButton(t("talk.confirm"), () => send({ type: "say", text: confirm })),
  ];
  if (kind !== "say")
    return h(
      "div",
      { class: marks, tabindex: kind === "note" ? 0 : undefined },
      h("p", {}, lock, line.undone ? h("s", {}, text) : working(text), !line.undone && diceOf(line)),
      extras,
    );
  const who = h("p", { class: "who" }, h("b", {}, name), to && t("talk.to", { who: to }), lock);
  const said = h(
    "div",
    { class: marks },
    cast.face(speaker, name, line.portrait),
    h("div", { class: "grow" }, who, h("p", {}, text), extras),
  );
  return styled(said, { "--voice": view.voices[speaker]?.colour });
}
