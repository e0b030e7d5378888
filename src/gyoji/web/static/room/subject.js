/** Controls as they apply to one fighter, whose card was clicked. */

/** @typedef {{card: Wire.FighterCard, gauge?: string}} Subject */

/** The engine's controls that change a value. */
export const VALUE_CONTROLS = ["set_value", "adjust"];

/**
 * Gives the fighter whose value, card or action a choice is: their id starts its own.
 * @param {Wire.Choice} choice
 */
const ownerOf = ({ value }) => String(value).split(/[. ]/)[0];

/**
 * Finds the field that says whom a control is used on: by name, or else by something of theirs.
 * @param {Wire.ControlForm} control @param {(value: unknown) => boolean} isFighter
 */
export const fighterField = ({ fields = [] }, isFighter) =>
  fields.find(({ choices }) => choices?.some(({ value }) => isFighter(value))) ??
  fields.find(({ choices }) => choices?.some((choice) => isFighter(ownerOf(choice))));

/**
 * Splits a label such as "所持品 › 形代" into names, one of which may be a gauge's.
 * @param {Wire.Label} label @returns {unknown[]}
 */
const namesIn = ({ text }) => text.split(/\s*[›・/（(]\s*/);

/** @param {Wire.Field} field @param {Subject} subject @returns {Wire.Field | undefined} */
function valuesOf(field, { card, gauge }) {
  const own = (field.choices ?? []).filter((choice) => ownerOf(choice) === card.id);
  // A value of the sheet that has the gauge's name is its maximum.
  const clicked = own.find(
    ({ value, label }) => namesIn(label).includes(gauge) && !String(value).includes(".sheet."),
  );
  if (!own.length) return undefined;
  return { ...field, choices: clicked ? [clicked] : own, default: clicked?.value };
}

/**
 * Gives the control with the fighter filled in, or none if it is not used on them.
 * @param {Wire.ControlForm} control @param {Subject} subject
 * @param {(value: unknown) => boolean} isFighter @returns {Wire.ControlForm[]}
 */
export function aimedAt(control, subject, isFighter) {
  const { key, fields = [] } = control;
  const { id } = subject.card;
  /** @param {Wire.Field} old @param {Wire.Field} [aimed] */
  const withField = (old, aimed) =>
    aimed ? [{ ...control, fields: fields.map((field) => (field === old ? aimed : field)) }] : [];
  if (VALUE_CONTROLS.includes(key)) return withField(fields[0], valuesOf(fields[0], subject));
  const who = fighterField(control, isFighter);
  const own = who?.choices?.filter((choice) => ownerOf(choice) === id) ?? [];
  if (!who || !own.length) return [];
  if (own.some(({ value }) => value === id))
    return withField(who, { ...who, default: who.kind === "some" ? [id] : id });
  return withField(who, { ...who, choices: own, default: who.kind === "some" ? [] : own[0].value });
}
