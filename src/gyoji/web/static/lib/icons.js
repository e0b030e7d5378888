import { button, h, svg } from "./dom.js";

const STROKES = {
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  pass: "M6 6l8 6-8 6zM18 6v12",
  pause: "M9 6v12M15 6v12",
  invite: "M10 4a4 4 0 100 8 4 4 0 000-8M3 21a7 6 0 0114 0M20 8v6M17 11h6",
  controls: "M4 20L15 9M17 3v4M15 5h4M20 11v3M18.5 12.5h3M10 4v3M8.5 5.5h3",
  settings: "M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6",
  send: "M12 19V5M6 11l6-6 6 6",
  palette: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  sheet: "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
  raise: "M6 15l6-6 6 6",
  lower: "M6 9l6 6 6-6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  unseen: "M3 12q9-11 18 0q-9 11-18 0M12 10a2 2 0 100 4 2 2 0 000-4M5 20L19 4",
  stage: "M3 4h18v16H3zM10 4c0 6-3 9-7 10M14 4c0 6 3 9 7 10",
  picture: "M4 5h16v14H4zM4 17l5-6 4 4 3-2 4 4M15.5 8.5h.01",
  sound: "M4 10v4h4l5 4V6l-5 4zM16 9a4 4 0 010 6M18.5 6.5a8 8 0 010 11",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  pin: "M9 4h6l-1 6 3 4H7l3-4zM12 14v7",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: STROKES[name] }),
  );

/**
 * @param {IconName} name @param {string} title @param {() => unknown} act
 * @param {import("./dom.js").Attributes} more
 */
export const iconButton = (name, title, act, more = {}) =>
  button(icon(name), act, { class: "quiet square", title, "aria-label": title, ...more });

/**
 * Draws a button with an icon, and text that a narrow screen hides.
 * @param {IconName} name @param {string} title @param {() => unknown} act
 */
export const toolButton = (name, title, act) =>
  button([icon(name), h("span", {}, title)], act, { class: "quiet tool", "aria-label": title });

export const logo = () =>
  h("img", { class: "logo", src: document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "", alt: "" });
