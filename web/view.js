// The upper half of the page: one case of a problem, with its drawing, its answer, its curl command and its link.

import { addressOf } from "./address.js";
import { comparison } from "./answer.js";
import { find, html, reveal } from "./dom.js";
import { NumberField } from "./field.js";
import { Picker } from "./picker.js";
import { curl, fetchJson } from "./service.js";
import { Task } from "./task.js";
import { prose } from "./words.js";

/** @typedef {Record<string, number>} Case A field that has no valid number is NaN. */

/**
 * @template Answer
 * @typedef {object} Drawing
 * @property {(picked: Case) => void} show Draws a case, or as much of it as is known, without asking the service.
 * @property {(picked: Case, answer: Answer) => Node[]} explain Returns the service's answer with its working.
 */

/**
 * @template [Answer=unknown]
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} sample The statement's input.
 * @property {Case} first The case that is shown until another is picked.
 * @property {(picked: Case) => boolean} [isBackward] Whether the target cannot be reached from the start.
 * @property {(figure: HTMLElement, pick: (x: number, y: number) => void) => Drawing<Answer>} draw
 */

/** @template Answer */
export class View {
  /** @param {Problem<Answer>} problem */
  constructor(problem) {
    this.problem = problem;
    this.section = find(document, `[data-view="${problem.name}"]`, HTMLElement);
    /** @param {string} selector */
    const part = (selector) => find(this.section, selector, HTMLElement);
    this.figure = part("figure");
    this.compared = part(".compared");
    this.answer = part(".answer");
    this.result = part(".result");
    this.command = part(".curl");
    this.task = new Task(part(".status"), "Asking the service…", [this.result]);

    this.fields = Object.entries(problem.first).map(([name, value]) => {
      const field = new NumberField(find(this.section, `[name="${name}"]`, HTMLInputElement), () => this.#update(true));
      field.set(value);
      return field;
    });
    this.picker = new Picker(this.section, this.fields, () => problem.isBackward?.(this.#picked()) ?? false);
    // Scrolling after the first of two picks would move the drawing from under the person's finger.
    this.drawing = problem.draw(this.figure, (x, y) => this.#update(this.picker.pick(x, y)));
  }

  /** @param {string[]} values From a link, which must have an integer for each field or no values at all. */
  accepts(values) {
    return [0, this.fields.length].includes(values.length) && values.every((value) => /^-?\d+$/.test(value));
  }

  /** @param {string[]} values If there are none, the view stays as it was left. */
  open(values) {
    for (const [at, value] of values.entries()) this.fields[at].set(value);
    this.picker.reset();
    this.#update(false);
    if (this.fields.some(({ fault }) => fault)) reveal(this.answer);
  }

  /**
   * Shows no case at all, because any case would be taken for the one that the link meant.
   * @param {string} link
   * @param {string} example
   */
  refuseLink(link, example) {
    for (const field of this.fields) field.set("");
    this.picker.reset();
    this.#redraw();
    const shortened = link.length > 60 ? `${link.slice(0, 60)}…` : link;
    this.#refuse([`The link \`${shortened}\` is not understood. A link to a case looks like \`${example}\`.`]);
    reveal(this.answer);
  }

  /**
   * Draws a case that a program got wrong, with the printed answer beside the right one.
   * @param {import("./report.js").Failure} failure
   * @param {() => void} back Returns to the report.
   */
  compare(failure, back) {
    this.open(failure.input.trim().split(/\s+/));
    const card = comparison(failure, back);
    this.compared.replaceChildren(card);
    card.focus({ preventScroll: true });
    reveal(this.figure);
  }

  endComparison() {
    this.compared.replaceChildren();
  }

  /** @returns {Case} */
  #picked() {
    return Object.fromEntries(this.fields.map(({ name, value }) => [name, value]));
  }

  #redraw() {
    this.endComparison();
    this.drawing.show(this.#picked());
  }

  /** @param {boolean} shouldReveal Whether to scroll to the answer, which is below the screen on a phone. */
  #update(shouldReveal) {
    const faults = this.fields.map(({ fault }) => fault).filter(Boolean);
    this.#redraw();
    if (faults.length > 0) this.#refuse(faults);
    else this.#ask(this.#picked(), shouldReveal);
    if (shouldReveal) this.#revealAnswer();
    const values = faults.length > 0 ? [] : Object.values(this.#picked());
    history.replaceState(null, "", addressOf(this.problem.name, values));
  }

  /** A phone's keyboard can leave too little room for both, and then the field being typed in stays in view. */
  #revealAnswer() {
    reveal(this.answer);
    for (const { input } of this.fields) if (input === document.activeElement) reveal(input);
  }

  /** @param {string[]} messages */
  #refuse(messages) {
    this.task.cancel();
    this.command.textContent = "";
    this.result.replaceChildren(...messages.map((message) => html("p", { class: "refusal" }, ...prose(message))));
  }

  /**
   * @param {Case} picked
   * @param {boolean} shouldReveal
   */
  #ask(picked, shouldReveal) {
    const [path, json] = [`${this.problem.name}?explain=true`, JSON.stringify([picked])];
    this.command.textContent = curl(path, `-d '${json}'`);
    /** @param {Node[]} nodes */
    const show = (nodes) => {
      this.result.replaceChildren(...nodes);
      // A person who has scrolled on past the answer is not pulled back by a late one.
      if (shouldReveal && this.answer.getBoundingClientRect().top > 0) this.#revealAnswer();
    };
    this.task.run(
      async (signal) => {
        const body = new Blob([json], { type: "application/json" });
        /** @type {{ body: Answer[] }} */
        const response = await fetchJson(path, { body, signal }, Array.isArray);
        show(this.drawing.explain(picked, response.body[0]));
      },
      () => show(this.problem.isBackward?.(picked) ? [html("p", { class: "note" }, this.picker.correction)] : []),
    );
  }
}
