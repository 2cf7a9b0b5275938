// Reads and writes the part of the address that names a case, as in #queen/4,4,6,2.

/**
 * Accepts what mail and chat programs make of a link: capitals, escaped commas, spaces and trailing punctuation.
 * @param {string} hash
 * @returns {{ name: string, values: string[] }}
 */
export function readAddress(hash) {
  const [name, ...rest] = decoded(hash)
    .replace(/^#\/?|[\s,./]+$/g, "")
    .split("/");
  const values = rest.length > 0 ? rest.join("/").split(",") : [];
  return { name: name.trim().toLowerCase(), values: values.map((value) => value.trim()) };
}

/** @type {(name: string, values: number[]) => string} */
export const addressOf = (name, values) => (values.length > 0 ? `#${name}/${values.join(",")}` : `#${name}`);

/** @param {string} hash Is returned as it is if it has a broken escape. */
function decoded(hash) {
  try {
    return decodeURIComponent(hash);
  } catch {
    return hash;
  }
}
