/** Several fields that are sent together. */

import { h } from "../lib/dom.js";
import { fieldInput, withTitle } from "./field.js";

/** @import { Hooks } from "./field.js" */

/** @param {Wire.Field[]} fields @param {Hooks} hooks */
export function fieldSet(fields, hooks) {
  const inputs = fields.map((field) => fieldInput(field, hooks));
  return {
    inputs,
    nodes: inputs.map((input, place) => withTitle(fields[place], input)),
    values: () =>
      Object.fromEntries(inputs.map((input, place) => [fields[place].key, input.value()])),
    ready: () => inputs.every((input) => input.ready?.() ?? true),
    offers: () => inputs.flatMap((input) => input.offers?.() ?? []),
  };
}

/**
 * @param {() => unknown} submit
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {import("../lib/dom.js").Child[]} children
 */
export function form(submit, attributes, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit, ...attributes }, ...children);
}

/** @param {string} title */
export const submitButton = (title) => h("button", { class: "primary" }, title);
