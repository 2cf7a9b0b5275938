// Decides whether a click on a drawing sets the start or the target. Two radio buttons show which is next.

import { find } from "./dom.js";

/** @typedef {"start" | "target"} End */

export class Picker {
  /** @type {End | null} The end that was picked first, until a pick of the other end completes the case. */
  #first = null;

  /**
   * @param {HTMLElement} section
   * @param {import("./field.js").NumberField[]} fields The start's x and y, and then the target's.
   * @param {() => boolean} isBackward Whether the fields now hold a target that cannot be reached.
   */
  constructor(section, fields, isBackward) {
    this.section = section;
    this.fields = fields;
    this.isBackward = isBackward;
  }

  /** Tells a person how the next click can correct a backward case. */
  get correction() {
    return this.#radio("start").checked ? "Pick an earlier start." : "Pick a later target.";
  }

  /**
   * Sets one end and leaves the other as it is. The ends take turns, but if the second one makes the case
   * backward, it is picked again.
   * @param {number} x
   * @param {number} y
   * @returns {boolean} Whether this was the second of the two picks.
   */
  pick(x, y) {
    const end = this.#radio("start").checked ? "start" : "target";
    const [xField, yField] = this.fields.slice(end === "start" ? 0 : 2);
    xField.set(x);
    yField.set(y);
    const isSecond = this.#first !== null && this.#first !== end;
    if (!isSecond) {
      this.#first = end;
      this.#radio(end === "start" ? "target" : "start").checked = true;
    } else if (!this.isBackward()) {
      this.reset();
    }
    return isSecond;
  }

  /** Makes the next pick the start of a new case. Attacks has no ends, and so no radio buttons. */
  reset() {
    this.#first = null;
    for (const radio of this.section.querySelectorAll("input")) radio.checked = radio.defaultChecked;
  }

  /** @param {End} end */
  #radio(end) {
    return find(this.section, `[value="${end}"]`, HTMLInputElement);
  }
}
