// A box that holds a person's own text. It keeps the text across reloads, and can bring back texts that were replaced.

import { holdsBytes, losesBytes } from "./bytes.js";
import { find, say } from "./dom.js";
import { onFile, read } from "./files.js";
import { guard, keep, recall } from "./storage.js";
import { fingerprint, isShort } from "./text.js";
import { TextBox } from "./textbox.js";

/**
 * @typedef {object} Version
 * @property {string} text
 * @property {Blob} [bytes] The file that the text is, until it is edited or the page is reloaded.
 * @property {string} [remark] Says where the text came from.
 * @property {boolean} [isGenerated]
 * @property {string} [basis] For an output, the fingerprint of the input at the time when the output was entered.
 * @property {{ fingerprint: string, basis?: string }} [outdated] The last text that was entered for another input.
 */

const MOST_EARLIER = 5;
const WARNINGS = {
  kept: "",
  full: "The browser has no room to keep this text. Download it before you reload or leave the page.",
  denied: "The browser does not let this page keep your text. Download it before you reload or leave the page.",
};
const HELD = "It is not UTF-8, so some letters cannot be shown here. They are kept as they are.";
const MIXED =
  "A download would lose the letters that cannot be shown, because others have been typed among them. Undo that, or save the file as UTF-8 and open it again.";
const LOST = { text: "", remark: "The browser had no room to keep the text that was here. Open it again." };

export class Draft extends TextBox {
  /** @type {Version} */
  current;
  /** @type {Version[]} The texts that were replaced, with the latest one last. */
  #earlier;
  /** @type {File | null} The file being read. A later change forgets it, so that a slow read cannot undo the change. */
  #awaited = null;

  /**
   * @param {HTMLElement} box
   * @param {object} options
   * @param {string} options.fileName
   * @param {string} options.key The name under which the text is kept.
   * @param {Version} options.initial Is shown if nothing was kept.
   * @param {() => void} options.changed
   * @param {() => string} [options.basis]
   */
  constructor(box, options) {
    super(box, options.fileName);
    this.options = options;
    /** @type {Version[]} */
    const kept = recall(options.key) ?? [options.initial];
    this.current = kept[kept.length - 1];
    this.#earlier = kept.slice(0, -1);
    this.show(this.current.text, this.current.remark);
    this.fingerprint = fingerprint(this.text);
    this.#showState();

    this.editor.listen(
      () => this.#enter({ text: this.text }),
      (text, line) => this.replace({ text }, line),
    );
    onFile(box, (file) => this.#open(file));
    this.on("clear", () => this.replace({ text: "" }));
    this.on("restore", () => this.#restore());
  }

  get blob() {
    return this.current.bytes ?? super.blob;
  }

  /**
   * Shows another text, and remembers the present one. Only the latest generated text is remembered, so that
   * pressing Generate many times does not push out what a person typed.
   * @param {Version} version
   * @param {number} [line] A long text is shown around this line.
   */
  replace(version, line) {
    if (this.text !== "") {
      const others = this.#earlier.filter(({ isGenerated }) => !(isGenerated && this.current.isGenerated));
      this.#earlier = [...others, this.current].slice(-MOST_EARLIER);
    }
    this.editor.show(version.text, line);
    this.#enter(version);
  }

  /**
   * A new text belongs to the present input. A text that only returns to the outdated one keeps its old basis.
   * @param {Version} version Its text is in the editor already.
   */
  #enter(version) {
    const { current } = this;
    const basis = this.options.basis?.();
    const outdated =
      current.basis === basis ? current.outdated : { fingerprint: this.fingerprint, basis: current.basis };
    const isOutdated = outdated !== undefined && outdated.fingerprint === fingerprint(this.text);
    this.#commit({ ...version, basis: isOutdated ? outdated.basis : basis, outdated });
  }

  /** Brings back the latest earlier text. The present one goes to the end of the queue, so it is not lost either. */
  #restore() {
    const version = this.#earlier.pop();
    if (!version) return;
    if (this.text !== "") this.#earlier.unshift(this.current);
    this.editor.show(version.text);
    this.#commit(version);
  }

  /** @param {File} file */
  async #open(file) {
    this.#awaited = file;
    const opened = await read(file);
    if (this.#awaited !== file) return;
    if ("fault" in opened) this.tell(opened.fault);
    else this.replace({ ...opened, remark: `From ${file.name}. ${holdsBytes(opened.text) ? HELD : ""}`.trim() });
  }

  /** @param {Version} version Its text is in the editor already. */
  #commit(version) {
    this.current = version;
    this.#awaited = null;
    this.fingerprint = fingerprint(this.text);
    this.describe(version.remark ?? "");
    this.#showState();
    this.#keep();
    this.options.changed();
  }

  /** Long earlier texts are not stored, because they would take the room that the present texts need. */
  #keep() {
    const { key } = this.options;
    const earlier = this.#earlier.filter(({ text }) => isShort(text));
    const outcome = keep(key, [...earlier, this.current].map(withoutBytes));
    if (outcome === "full") keep(key, [...earlier, LOST].map(withoutBytes));
    const warning = this.text === "" ? "" : WARNINGS[outcome];
    say(find(this.box, ".unkept", HTMLElement), warning);
    guard(key, warning !== "");
  }

  #showState() {
    say(find(this.box, ".mixed", HTMLElement), losesBytes(this.text) ? MIXED : "");
    this.control("clear")?.toggleAttribute("hidden", !this.editor.isPartial);
    this.control("restore")?.toggleAttribute("hidden", this.#earlier.length === 0);
  }
}

/** @type {(version: Version) => Version} The browser's storage holds only text. */
const withoutBytes = (version) => ({ ...version, bytes: undefined });
