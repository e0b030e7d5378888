/** Settings: this browser's, the seat's speakers, the GM's for the table, and the log's export. */

import { call } from "../lib/api.js";
import { button, checkbox, h, labelled, saveFile, select } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { openDialog } from "../lib/overlays.js";
import { preferenceFields } from "../lib/preferences.js";
import { t } from "../lib/words.js";
import { openVoice } from "../talk/voice.js";
import { chime } from "./attention.js";

/** @import { Table } from "./table.js" */

const COUNTDOWNS = [0, 3, 5, 10, 30, null];

/** @param {Table} table */
export function exportButtons({ room, token, isGm, view }) {
  /** @param {Record<string, string>} query */
  async function download(query) {
    const response = await call("GET", `/api/rooms/${room}/log`, { bearer: token, query });
    const ending = query.format === "ccfolia" ? "ccfolia.html" : query.format;
    if (response) saveFile(`${view.welcome.title || room}.${ending}`, await response.blob());
  }
  return h(
    "div",
    { class: "row" },
    button(t("export.html"), () => download({ format: "html" })),
    button(t("export.txt"), () => download({ format: "txt" })),
    button(t("export.ccfolia"), () => download({ format: "ccfolia" })),
    isGm && view.over && button(t("export.open"), () => download({ format: "html", open: "true" })),
  );
}

/** @param {Table} table */
function tableSettings(table) {
  let { settings } = table.view;
  /** @param {Partial<Wire.Settings>} change */
  const set = (change) =>
    table.send({ type: "configure", settings: (settings = { ...settings, ...change }) });
  /** @param {number | null} seconds */
  const title = (seconds) =>
    seconds
      ? t("settings.seconds", { seconds })
      : t(seconds === null ? "settings.unlimited" : "settings.off");
  const countdown = select(
    [...new Set([...COUNTDOWNS, settings.countdown])].map((seconds) => [
      String(seconds),
      title(seconds),
    ]),
    String(settings.countdown),
    (seconds) => set({ countdown: JSON.parse(seconds) }),
  );
  return [
    h("h3", {}, t("settings.table")),
    labelled(t("settings.countdown"), countdown),
    checkbox(t("settings.always"), settings.always_count_down, (always_count_down) =>
      set({ always_count_down }),
    ),
    checkbox(t("settings.odds"), settings.odds, (odds) => set({ odds })),
    checkbox(t("settings.advice"), settings.advice, (advice) => set({ advice })),
  ];
}

/** @param {Table} table */
export function openSettings(table) {
  const sound = checkbox(t("settings.sound"), recall("sound") ?? false, (on) => {
    remember("sound", on);
    if (on) chime();
  });
  const speakers = table.speakers.map(([id, name]) =>
    button(name, () => openVoice(table, id, name)),
  );
  openDialog(
    t("settings.title"),
    h("div", { class: "row" }, preferenceFields()),
    sound,
    speakers.length > 0 && [h("h3", {}, t("voice.title")), h("div", { class: "row" }, speakers)],
    table.isGm && tableSettings(table),
    h("h3", {}, t("export.title")),
    exportButtons(table),
  );
}
