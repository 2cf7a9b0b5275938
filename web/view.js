// The upper half of the page: one case of a problem, with its drawing, its answer, its curl command and its link.

import { addressOf } from "./address.js";
import { comparison } from "./answer.js";
import { find, html, mark, reveal } from "./dom.js";
import { NumberField } from "./field.js";
import { Picker } from "./picker.js";
import { curl, fetchJson } from "./service.js";
import { refusalOf, Task } from "./task.js";

/** @typedef {Record<string, number>} Case A field that has no valid number is NaN. */

/**
 * @typedef {object} Visit What the page stores with an entry of the browser's history.
 * @property {string} [leftFrom] The id of the report's button that led to the next entry.
 */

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
    this.task = new Task({
      status: part(".status"),
      progress: "Asking the service…",
      home: this.answer,
      result: this.result,
      resumes: true,
    });

    this.fields = Object.entries(problem.first).map(([name, value]) => {
      const field = new NumberField(find(this.section, `[name="${name}"]`, HTMLInputElement), () => this.#update(true));
      field.set(value);
      return field;
    });
    this.picker = new Picker(this.section, this.fields, () => problem.isBackward?.(this.#picked()) ?? false);
    // Scrolling after the first of two picks would move the drawing from under the person's finger.
    this.drawing = problem.draw(this.figure, (x, y) => this.#update(this.picker.pick(x, y)));
  }

  /** @param {string[]} values From a link, which must have a value for each field or no values at all. */
  accepts(values) {
    return [0, this.fields.length].includes(values.length);
  }

  /**
   * @param {string[]} values If there are none, the view stays as it was left.
   * @param {boolean} shouldReveal
   */
  open(values, shouldReveal) {
    for (const [at, value] of values.entries()) this.fields[at].set(value);
    this.picker.reset();
    this.#update(shouldReveal);
  }

  /**
   * Shows no case at all, because any case would be taken for the one that the link meant.
   * @param {string} link
   */
  refuseLink(link) {
    for (const field of this.fields) field.set("");
    this.picker.reset();
    this.#redraw();
    const shortened = link.length > 60 ? `${link.slice(0, 60)}…` : link;
    const example = addressOf(this.problem.name, Object.values(this.problem.first).map(String));
    this.#tell(refusalOf(`The link \`${shortened}\` is not understood. A link to a case looks like \`${example}\`.`));
    this.#revealAnswer();
  }

  /**
   * Draws a case that a program got wrong, with the printed answer beside the right one. It is a new entry in the
   * browser's history, so Back returns to the report.
   * @param {import("./report.js").Failure} failure
   * @param {string} leftFrom The id of the button that chose the case.
   */
  compare(failure, leftFrom) {
    history.replaceState({ leftFrom }, "");
    history.pushState({}, "");
    this.open(failure.input.trim().split(/\s+/), false);
    const card = comparison(failure, () => history.back());
    this.compared.replaceChildren(card);
    card.focus({ preventScroll: true });
    reveal(this.figure);
  }

  /** @param {boolean} stale Whether the report that comparisons come from is stale. */
  markComparison(stale) {
    mark(this.compared, { stale });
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
    const empty = this.fields.filter(({ text }) => text === "").map(({ name }) => name);
    this.#redraw();
    if (faults.length > 0) this.#tell(...faults.map(refusalOf));
    else if (empty.length > 0) this.#tell(invitation(this.picker.awaited, empty));
    else this.#ask(this.#picked(), shouldReveal);
    if (shouldReveal) this.#revealAnswer();
    const texts = this.fields.map(({ text }) => text);
    history.replaceState({}, "", addressOf(this.problem.name, texts));
  }

  /**
   * Scrolls only as far as the answer's number, so that a phone still shows the drawing. Its keyboard can leave too
   * little room, and then the field being typed in stays in view.
   */
  #revealAnswer() {
    reveal(this.answer.querySelector(".headline") ?? this.answer);
    for (const { input } of this.fields) if (input === document.activeElement) reveal(input);
  }

  /** @param {Node[]} messages Are shown in place of an answer. */
  #tell(...messages) {
    this.task.cancel();
    this.command.textContent = "";
    this.result.replaceChildren(...messages);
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
      () => show([]),
    );
  }
}

/**
 * Asks for the rest of a case.
 * @param {string | null} end The end that a click on the drawing would fill.
 * @param {string[]} empty The names of the empty fields.
 */
function invitation(end, empty) {
  const names = new Intl.ListFormat("en-GB").format(empty);
  return html("p", {}, end ? `Pick the ${end}, or enter ${names}.` : `Enter ${names}.`);
}
