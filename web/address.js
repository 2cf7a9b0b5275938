// Reads and writes the part of the address that names a case, as in #queen/4,4,6,2. It holds whatever the fields
// hold, valid or not, so a reload shows the same thing.

/** Stands for an empty field. */
const BLANK = "?";

/**
 * Accepts what mail and chat programs make of a link: capitals, escaped commas, spaces and trailing punctuation.
 * @param {string} hash
 * @returns {{ name: string, values: string[] }}
 */
export function readAddress(hash) {
  const [name, ...rest] = decoded(hash)
    .replace(/^#\/?|(?<![\s,./])[\s,./]+$/g, "")
    .split("/");
  const values = rest.length > 0 ? rest.join("/").split(",") : [];
  return { name: name.trim().toLowerCase(), values: values.map((value) => readValue(value.trim())) };
}

/** @type {(name: string, values: string[]) => string} */
export const addressOf = (name, values) => `#${name}/${values.map(writeValue).join(",")}`;

/** @param {string} value Is escaped twice, so that its own commas and full stops are not read as the link's. */
function writeValue(value) {
  const escaped = encodeURIComponent(value.toWellFormed()).replaceAll(".", "%2E");
  return encodeURIComponent(escaped) || BLANK;
}

/** @type {(written: string) => string} */
const readValue = (written) => (written === BLANK ? "" : decoded(written));

/** @param {string} text Is returned as it is if it has a broken escape. */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
