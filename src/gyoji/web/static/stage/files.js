/** Where a picture or a sound is fetched from. */

/** A saved replay has no server to ask, so it carries them. @type {Record<string, string>} */
const carried = JSON.parse(document.getElementById("files")?.textContent ?? "{}");

const KEY = /^[\w-]{24}$/;
const INLINE = /^data:image\/(png|jpeg|webp);/;
const IS_PHONE = Math.min(screen.width, screen.height) < 600;

/**
 * Gives a file's address, or nothing for a name whose file never came.
 * @param {string} [file] @param {boolean} [small] whether a smaller copy will do
 * @returns {string | undefined}
 */
export function fileUrl(file = "", small = IS_PHONE) {
  if (INLINE.test(file)) return file;
  if (Object.hasOwn(carried, file)) return carried[file];
  return KEY.test(file) ? `/files/${file}${small ? "?small=1" : ""}` : undefined;
}

/** Gives the address of a picture's smallest copy, for a face or a token. @param {string} [file] */
export const faceUrl = (file) => fileUrl(file, true)?.replace("?small=", "?face=");
