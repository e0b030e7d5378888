/** What this browser remembers between visits. */

/** @typedef {{seat: string, tokens: Record<string, string>}} Keys the seat last entered, and tokens */
/**
 * @typedef {{lang: string, theme: string, sound: boolean, volume: number, hostKey: string,
 *   address: string, ownAddress: string, [room: `room.${string}`]: Keys,
 *   name: string, [token: `guest.${string}`]: string,
 *   [draft: `draft.${string}`]: {data: Prep.Data, unsaved: boolean}}} Memory
 */

/**
 * @template {keyof Memory} K
 * @param {K} key @returns {Memory[K] | undefined}
 */
export const recall = (key) =>
  JSON.parse(localStorage.getItem(`gyoji.${key}`) ?? "null") ?? undefined;

/**
 * @template {keyof Memory} K
 * @param {K} key @param {Memory[K]} value
 */
export const remember = (key, value) => localStorage.setItem(`gyoji.${key}`, JSON.stringify(value));

/** Lists the keys that are remembered. */
export const remembered = () => Object.keys(localStorage).map((key) => key.replace("gyoji.", ""));

/** @param {keyof Memory} key */
export const forget = (key) => localStorage.removeItem(`gyoji.${key}`);

/**
 * Stores a room's tokens, to show their links again: the server keeps only hashes.
 * @param {string} room @param {Record<string, string>} tokens @param {string} [seat]
 */
export function rememberTokens(room, tokens, seat) {
  const known = recall(`room.${room}`);
  remember(`room.${room}`, {
    seat: seat ?? known?.seat ?? "gm",
    tokens: { ...known?.tokens, ...tokens },
  });
}
