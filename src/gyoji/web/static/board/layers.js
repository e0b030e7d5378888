/** The layers of a map, as SVG. Cells that look alike share one path, so a large map stays light. */

import { groupBy, numbering } from "../lib/collections.js";
import { classes, fill, h, setAttribute, styled, svg } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { changeOf, shareOf } from "../widgets/gauges.js";
import { toneClass } from "../widgets/parts.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Cast } from "../widgets/cast.js" */

/** A standing figure has its face at the top. */
const FACE_FIRST = { preserveAspectRatio: "xMidYMin slice" };

/** A mark in each cell, from its centre, so that terrain is not told by colour alone. @type {Record<string, string>} */
const MARKS = {
  rough: "m-.25 .15h.1m.1 -.3h.1m.1 .25h.1",
  forest: "m0 .26v-.14h-.18l.18 -.36l.18 .36h-.18",
  water: "m-.27 0q.09 -.14 .18 0t.18 0t.18 0",
  building: "m-.18 .2v-.26l.18 -.16l.18 .16v.26z",
  road: "m-.14 0h.28",
  high: "m-.26 .14l.18 -.3l.12 .18l.08 -.1l.14 .22",
  hazard: "m-.16 -.16l.32 .32m0 -.32l-.32 .32",
};

/** @param {Wire.Board} board @param {Wire.Cell} cell @returns {Wire.Terrain | undefined} */
export const terrainAt = (board, [column, row]) => board.legend[[...board.rows[row]][column]];

/** @param {Wire.Board} board @param {Wire.Cell} cell */
export const fogAt = (board, [column, row]) => board.fog?.[row]?.[column] === "?";

/** @param {Wire.Board} board */
export const isFogged = (board) => board.fog?.some((row) => row.includes("?"));

/** @param {string} look @param {string} area @param {import("./geometry.js").Point[]} centres */
function ground(look, area, centres) {
  const marks = look in MARKS && centres.map((centre) => `M${centre}${MARKS[look]}`).join("");
  return [
    svg("path", { class: `ground look-${look}`, d: area }),
    marks && svg("path", { class: "mark", d: marks }),
  ];
}

/** @param {Wire.Board} board @param {Geometry} geometry */
export function terrainLayer(board, geometry) {
  const signs = board.rows.map((row) => [...row]);
  const looks = groupBy(geometry.cells(), ([x, y]) => board.legend[signs[y][x]]?.look ?? "open");
  const paths = [...looks].flatMap(([look, cells]) =>
    ground(
      look,
      geometry.area(cells),
      cells.map((cell) => geometry.centre(cell)),
    ),
  );
  return svg("g", {}, paths, rulers(geometry));
}

/** Stretches a picture under the cells. @param {string} href @param {Geometry} geometry */
export const pictureLayer = (href, { width, height }) =>
  svg("image", { href, width, height, preserveAspectRatio: "none" });

/** @param {Geometry} geometry */
function rulers(geometry) {
  /** @param {number} x @param {number} y @param {string} text */
  const at = (x, y, text) =>
    svg("g", { transform: `translate(${x} ${y})` }, lettering("ruler", text));
  const columns = Array.from({ length: geometry.columns }, (_, column) =>
    at(column + 0.5, -0.22, geometry.columnName(column)),
  );
  const rows = Array.from({ length: geometry.rows }, (_, row) =>
    at(-0.22, geometry.centre([0, row])[1], String(row + 1)),
  );
  return [svg("g", { class: "column-names" }, columns), svg("g", { class: "row-names" }, rows)];
}

/** @param {Wire.Board} board @param {Geometry} geometry */
export const fogLayer = (board, geometry) =>
  svg("path", {
    class: "fog",
    d: geometry.area(geometry.cells().filter((cell) => fogAt(board, cell))),
  });

/**
 * Draws a tinted set of cells with a line around it.
 * @param {string} kind @param {Wire.Cell[]} cells @param {Geometry} geometry
 */
export const region = (kind, cells, geometry) =>
  svg(
    "g",
    { class: `region ${kind}` },
    svg("path", { class: "inside", d: geometry.area(cells) }),
    svg("path", { class: "edge", d: geometry.outline(cells) }),
  );

/**
 * Draws text, set large and scaled down, since browsers misplace type under a pixel high.
 * @param {string} kind @param {string} text
 */
const lettering = (kind, text) => svg("text", { class: kind, transform: "scale(0.01)" }, text);

/** Draws a token's initials, smaller if they are a letter and two digits. @param {string} text */
const initials = (text) => lettering(classes("initials", [...text].length > 2 && "long"), text);

/** @param {Wire.Token} token @param {Cast} cast */
function piece({ fighter, label = "", note }, cast) {
  const caption = note && [...note].length <= 4 && lettering("note", note);
  if (!fighter)
    return [
      svg("rect", { x: -0.3, y: -0.3, width: 0.6, height: 0.6, rx: 0.08 }),
      initials(cast.initials(label)),
      caption,
    ];
  const href = cast.portrait(fighter);
  const [number] = cast.name(fighter).match(/\d{1,2}$/) ?? []; // tells copies apart
  const life = cast.life(fighter);
  const change = changeOf(fighter, life);
  return [
    svg("circle", { class: "halo", r: 0.5 }),
    svg("circle", { r: 0.39 }),
    href
      ? svg("image", { href, x: -0.34, y: -0.34, width: 0.68, height: 0.68, ...FACE_FIRST })
      : initials(cast.initials(cast.name(fighter))),
    href && number && lettering("number", number),
    life?.most ? svg("path", { class: "trough", d: "M-.3 .4h.6" }) : null,
    life && shareOf(life) > 0 && svg("path", { class: "level", d: `M-.3 .4h${0.6 * shareOf(life)}` }),
    caption,
    change &&
      styled(svg("g", { class: `change ${change.kind}` }, lettering("", change.text)), change.timing),
  ];
}

/**
 * Draws the tokens. Those that share a cell stand in a ring, smaller.
 * @param {Wire.Token[]} tokens @param {Geometry} geometry @param {Cast} cast
 * @param {import("../lib/dom.js").Keep} kept
 */
export function tokenLayer(tokens, geometry, cast, kept) {
  const crowds = groupBy(tokens, (token) => String(token.cell));
  const numbered = numbering();
  return tokens.map((token) => {
    const crowd = crowds.get(String(token.cell)) ?? [];
    const [x, y] = geometry.centre(token.cell);
    const [radius, size] = crowd.length > 1 ? [0.22, 0.66] : [0, 1];
    const angle = 2 * Math.PI * (crowd.indexOf(token) / crowd.length + 5 / 8);
    const translate = `${x + radius * Math.cos(angle)}px ${y + radius * Math.sin(angle)}px`;
    const { fighter = "", label = "", note } = token;
    const key = `token ${numbered(fighter || `thing ${label}`)}`;
    const drawn = kept(key, [], () => svg("g"));
    const { value, most } = cast.life(fighter) ?? {};
    const looks = [...cast.looks(fighter), cast.initials(label), note, value, most];
    kept(`face of ${key}`, looks, () => fill(drawn, piece(token, cast)));
    setAttribute(drawn, "class", classes("token", fighter ? cast.marks(fighter) : "thing"));
    return styled(drawn, { translate, "--size": size });
  });
}

/** Draws the key to this map's looks and tints. @param {Wire.Board} board */
export function legend(board) {
  const square = "M0 0h1v1h-1z";
  /** @param {string} label @param {import("../lib/dom.js").Child} picture */
  const entry = (label, picture) =>
    h("span", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, picture), label);
  const drawn = board.rows.join("");
  const terrains = Object.entries(board.legend).filter(
    ([sign, { look }]) => look !== "open" && drawn.includes(sign),
  );
  const zones = new Map(board.zones?.map(({ label, tone }) => [label, tone]));
  return [
    ...terrains.map(([, { label, look }]) => entry(label, ground(look, square, [[0.5, 0.5]]))),
    ...[...zones].map(([label, tone]) =>
      entry(
        label,
        svg(
          "g",
          { class: `region zone ${toneClass(tone)}` },
          ["inside", "edge"].map((part) => svg("path", { class: part, d: square })),
        ),
      ),
    ),
    isFogged(board) && entry(t("board.fog"), svg("path", { class: "fog", d: square })),
  ];
}
