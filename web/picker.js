// Decides whether a click on a drawing sets the start or the target. Two radio buttons show which is next.

/** @typedef {"start" | "target"} End */

/** @type {Record<End, End>} */
const OTHER = { start: "target", target: "start" };

export class Picker {
  /** @type {End | null} The end that was picked first, until a pick of the other end completes the pair. */
  #first = null;

  /**
   * @param {HTMLElement} section
   * @param {import("./field.js").NumberField[]} fields The start's x and y, and then the target's.
   * @param {() => boolean} isBackward Whether the fields now hold a target that cannot be reached.
   */
  constructor(section, fields, isBackward) {
    /** Attacks has no ends, and so no radio buttons. */
    this.radios = [...section.querySelectorAll("input")].filter(({ type }) => type === "radio");
    this.fields = { start: fields.slice(0, 2), target: fields.slice(2) };
    this.isBackward = isBackward;
  }

  /** The end that the next pick will set, if both of its fields are empty. */
  get awaited() {
    return this.radios.length > 0 && this.#isEmpty(this.#next) ? this.#next : null;
  }

  /**
   * Sets the next end. The first pick of a pair drops an old other end that it would make backward. A backward second
   * pick stands, so that the answer says why it is no walk.
   * @param {number} x
   * @param {number} y
   * @returns {boolean} Whether this pick completed a pair.
   */
  pick(x, y) {
    const end = this.#next;
    const isSecond = this.#first === OTHER[end];
    this.#set(end, [x, y]);
    if (!isSecond && this.isBackward()) this.#set(OTHER[end], ["", ""]);
    this.#continueFrom(isSecond ? null : end);
    return isSecond;
  }

  /** Makes the next pick the start of a new pair, unless the fields hold only one end. */
  reset() {
    const ends = Object.values(OTHER).filter((end) => !this.#isEmpty(end));
    this.#continueFrom(ends.length === 1 ? ends[0] : null);
  }

  /** @returns {End} */
  get #next() {
    return this.radios[0].checked ? "start" : "target";
  }

  /** @param {End | null} first */
  #continueFrom(first) {
    this.#first = first;
    for (const radio of this.radios) radio.checked = radio.value === (first ? OTHER[first] : "start");
  }

  /** @type {(end: End, values: (number | string)[]) => void} */
  #set(end, values) {
    for (const [at, field] of this.fields[end].entries()) field.set(values[at]);
  }

  /** @param {End} end */
  #isEmpty(end) {
    return this.fields[end].every(({ text }) => text === "");
  }
}
