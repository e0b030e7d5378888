/** Building elements. A string child is always a text node, so users' text stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
const nodes = (children) =>
  children.flat().flatMap((child) => (typeof child === "number" ? String(child) : child || []));

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === undefined) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  furnish(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} more */
export const button = (label, onclick, more = {}) =>
  h("button", { type: "button", onclick, ...more }, label);

/** @param {string} title @param {HTMLElement} control */
export const labelled = (title, control) =>
  h("label", { class: "labelled" }, h("span", {}, title), control);

/** @param {string} title @param {boolean} checked @param {(checked: boolean) => unknown} changed */
export function checkbox(title, checked, changed) {
  const box = h("input", { type: "checkbox", checked });
  box.onchange = () => changed(box.checked);
  return h("label", { class: "check" }, box, title);
}

/**
 * @param {[value: string, text: string][]} options
 * @param {string} current @param {(value: string) => unknown} changed
 */
export function select(options, current, changed) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === current }, text),
  );
  const element = h("select", {}, items);
  element.onchange = () => changed(element.value);
  return element;
}

/** @param {(string | false | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Sets style properties, since the page's security policy forbids style attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, string | number | undefined>} properties
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties))
    element.style.setProperty(name, String(value ?? ""));
  return element;
}

/**
 * Sets an attribute, unless it has that value: even then a browser would lay the element out again.
 * @param {Element | null} element @param {string} name @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
}

/**
 * Sets an element's children. Those that stay are not touched, so they keep focus and scroll.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const wanted = nodes(children).map((node) => (typeof node === "string" ? new Text(node) : node));
  const staying = new Set(wanted);
  for (const old of [...parent.childNodes]) if (!staying.has(old)) old.remove();
  wanted.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** Makes a cache that builds what a key names again only when one of its inputs is another. */
export function keeper() {
  /** @type {Map<unknown, {inputs: unknown[], built: any}>} */
  const kept = new Map();
  /** @type {<T>(key: unknown, inputs: unknown[], build: () => T) => T} */
  return (key, inputs, build) => {
    let entry = kept.get(key);
    if (!entry?.inputs.every((input, place) => input === inputs[place])) {
      entry = { inputs, built: build() };
      kept.set(key, entry);
    }
    return entry.built;
  };
}

/** @typedef {ReturnType<typeof keeper>} Keep */

/**
 * Scrolls an element to its top, with the next frame: doing it now would lay out a page half drawn.
 * @param {Element} element
 */
export const rewind = (element) => requestAnimationFrame(() => (element.scrollTop = 0));

/**
 * Tells the layout what one of its parts holds, by a class on `main`. With `main:has(...)`, a browser
 * would style the whole page again whenever anything in it changed.
 * @param {Element} part @param {string} name @param {unknown} holds
 */
export const markMain = (part, name, holds) => part.closest("main")?.classList.toggle(name, Boolean(holds));

/** Downloads a file. @param {string} name @param {Blob} blob */
export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
