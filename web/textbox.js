// A box of text with line numbers, which takes files and stays quick however much it holds.

import { counted, find, html } from "./dom.js";

/** Browsers take seconds to lay out far more than this, so a longer text is shown in part. */
const MOST_LINES = 6000;
const MOST_CHARACTERS = 200_000;
const SHOWN_LINES = 200;
const LINE_END = /\r\n?|\n/;

export class TextBox {
  #text = "";
  /** @type {Blob | null} A file's own bytes, which the service decodes and the box only shows. */
  #file = null;
  /** Counts changes, so that a file which was slow to read does not replace a later one. */
  #version = 0;
  #remark = "";

  /**
   * @param {HTMLElement} box
   * @param {() => void} changed Called when a person changes the text.
   */
  constructor(box, changed) {
    this.box = box;
    this.changed = changed;
    this.area = find(box, "textarea", HTMLTextAreaElement);
    this.gutter = find(box, "pre", HTMLElement);
    this.note = find(box, ".note", HTMLElement);
    this.editable = !this.area.readOnly;
    this.area.addEventListener("scroll", () => this.gutter.scrollTo(0, this.area.scrollTop));
    if (this.editable) this.#listenForEdits();
  }

  get text() {
    return this.#text;
  }

  get blob() {
    return this.#file ?? new Blob([this.#text]);
  }

  /**
   * @param {string} text
   * @param {string} remark Said under the box.
   */
  set(text, remark = "") {
    this.#text = text;
    this.#file = null;
    this.#version += 1;
    this.#remark = remark;
    this.#show(1);
  }

  /** @type {(action: string, listener: () => void) => void} */
  on(action, listener) {
    find(this.box, `[data-do="${action}"]`, HTMLElement).addEventListener("click", listener);
  }

  /** @param {number} line Is selected and brought into view. */
  pointAt(line) {
    const before = this.#show(line);
    const start = before.slice(0, -1).reduce((length, text) => length + text.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (before.at(-1)?.length ?? 0));
    this.area.scrollTop = (before.length - 4) * Number.parseFloat(getComputedStyle(this.area).lineHeight);
  }

  /** @param {string} name */
  download(name) {
    const href = URL.createObjectURL(this.blob);
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.#text);
      this.note.textContent = "Copied.";
    } catch {
      this.note.textContent = "The browser did not allow copying. Download it instead.";
    }
  }

  #listenForEdits() {
    const { area, box } = this;
    area.addEventListener("input", () => this.#edit(area.value));
    area.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (area.readOnly || isShort(pasted, pasted.split(LINE_END))) return;
      event.preventDefault();
      this.#edit(area.value.slice(0, area.selectionStart) + pasted + area.value.slice(area.selectionEnd));
    });
    this.on("clear", () => this.#edit(""));

    const chooser = find(box, "input", HTMLInputElement);
    chooser.addEventListener("change", () => {
      if (chooser.files?.[0]) this.#read(chooser.files[0]);
      chooser.value = "";
    });
    box.addEventListener("dragover", (event) => event.preventDefault());
    box.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files[0]) return;
      event.preventDefault();
      this.#read(event.dataTransfer.files[0]);
    });
  }

  /** @type {(text: string, remark?: string) => void} */
  #edit(text, remark) {
    this.set(text, remark);
    this.changed();
  }

  /** @param {File} file */
  async #read(file) {
    const version = ++this.#version;
    try {
      // A copy, because the file changes on disk each time its program runs.
      const bytes = new Blob([await file.arrayBuffer()]);
      const text = await decode(bytes);
      if (version !== this.#version) return;
      this.#edit(text, `From ${file.name}.`);
      this.#file = bytes;
    } catch {
      this.note.textContent = `${file.name} cannot be read.`;
    }
  }

  /**
   * Shows the text, or the part of a long one around `line`.
   * @param {number} line
   * @returns {string[]} The lines shown, as far as that one.
   */
  #show(line) {
    const lines = this.#text.split(LINE_END);
    const whole = isShort(this.#text, lines);
    const skipped = whole ? 0 : Math.max(0, line - SHOWN_LINES / 2);
    const shown = whole ? lines : lines.slice(skipped, skipped + SHOWN_LINES).map((text) => text.slice(0, 200));
    const value = shown.join("\n");
    if (this.area.value !== value) this.area.value = value;
    this.area.readOnly = !this.editable || !whole;
    this.gutter.textContent = shown.map((_, at) => skipped + at + 1).join("\n");
    this.box.querySelector('[data-do="clear"]')?.toggleAttribute("hidden", whole);
    const size = counted(lines.length - (lines.at(-1) === "" ? 1 : 0), "line");
    this.note.textContent = `${this.#remark} ${whole ? "" : `${size}, shown only in part.`}`.trim();
    return shown.slice(0, line - skipped);
  }
}

/** @type {(text: string, lines: string[]) => boolean} */
const isShort = (text, lines) => text.length <= MOST_CHARACTERS && lines.length <= MOST_LINES;

/**
 * Unlike `Blob.text`, a `FileReader` heeds a byte order mark.
 * @param {Blob} bytes
 * @returns {Promise<string>}
 */
function decode(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsText(bytes);
  });
}
