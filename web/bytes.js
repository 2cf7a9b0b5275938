// Turns bytes into text and back without loss. The page never guesses an encoding: in a file that is not Unicode, each
// byte beyond ASCII is held as a lone surrogate. No real text has one, and a browser shows it as an unknown letter.

const FIRST_SURROGATE = 0xdc00;
const HELD_BYTE = /[\udc80-\udcff]/u;
/** A character beyond ASCII that is not a held byte. */
export const LETTER = /[^\p{ASCII}\udc80-\udcff]/u;
/** A call cannot take many more arguments than this. */
const RUN = 8192;

/** @type {Record<string, string | undefined>} By the first two bytes of the byte order mark. */
const UTF_16 = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** @param {Uint8Array} bytes */
export function toText(bytes) {
  const marked = UTF_16[String(bytes.subarray(0, 2))];
  try {
    return new TextDecoder(marked, { fatal: !marked }).decode(bytes);
  } catch {
    const units = new Uint16Array(bytes).map((byte) => (byte < 0x80 ? byte : FIRST_SURROGATE + byte));
    let text = "";
    for (let at = 0; at < units.length; at += RUN) text += String.fromCharCode(...units.subarray(at, at + RUN));
    return text;
  }
}

/** @type {(text: string) => boolean} */
export const holdsBytes = (text) => HELD_BYTE.test(text);

/** @type {(text: string) => boolean} No one encoding has both the held bytes and letters that were typed among them. */
export const losesBytes = (text) => holdsBytes(text) && LETTER.test(text);

/** @param {string} text Is written as the bytes that it holds if it can be, and otherwise as UTF-8. */
export function toBlob(text) {
  const isBytes = holdsBytes(text) && !LETTER.test(text);
  // A byte array keeps the low half of each unit.
  return plain(isBytes ? new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)) : text);
}

/** @type {(contents: BlobPart) => Blob} */
export const plain = (contents) => new Blob([contents], { type: "text/plain" });
