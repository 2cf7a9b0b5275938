// Takes a text file from a person, through a file chooser or by a drop, and gives one back as a download.

import { find, html } from "./dom.js";
import { size } from "./words.js";

/** A program that loops can write gigabytes, and reading those would crash the browser tab. */
const MOST_BYTES = 64e6;

/** @type {(box: HTMLElement, listener: (file: File) => void) => void} */
export function onFile(box, listener) {
  const chooser = find(box, '[type="file"]', HTMLInputElement);
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) listener(chooser.files[0]);
    chooser.value = "";
  });
  box.addEventListener("dragover", (event) => event.preventDefault());
  box.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    listener(event.dataTransfer.files[0]);
  });
}

/**
 * Uses a `FileReader`, because `Blob.text` would not read UTF-16 by its byte order mark.
 * @param {File} file
 * @returns {Promise<{ text: string } | { fault: string }>}
 */
export async function readText(file) {
  if (file.size > MOST_BYTES) return { fault: `${file.name} has ${size(file.size)}, which is too large to open here.` };
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ text: String(reader.result) });
    reader.onerror = () => resolve({ fault: `${file.name} cannot be read.` });
    reader.readAsText(file);
  });
}

/** @type {(contents: Blob, name: string) => void} */
export function save(contents, name) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
