// What the three views share: a case in a form, its answer, its curl command and its address.

import { digits, find, html } from "./dom.js";
import { curl, Latest, solve } from "./service.js";

/**
 * @typedef {Record<string, number>} Case
 *
 * @typedef {object} Drawing
 * @property {(picked: Case, ask: Ask) => Promise<Node[]>} show Draws a case, and returns its answer.
 * @property {() => void} clear Takes the last case off the drawing.
 *
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} sample The statement's input.
 * @property {Case} first The case that is shown until another is picked.
 * @property {(canvas: SVGSVGElement, pick: (x: number, y: number) => void) => Drawing} draw
 *
 * @typedef {<Answer>(path: string, cases: Case[]) => Promise<Answer[]>} Ask
 */

export class View {
  #latest = new Latest();

  /** @param {Problem} problem */
  constructor(problem) {
    this.problem = problem;
    this.section = find(document, `[data-view="${problem.name}"]`, HTMLElement);
    this.fields = Object.keys(problem.first).map((name) => this.#input(`[name="${name}"]`));
    for (const field of this.fields) {
      field.valueAsNumber = problem.first[field.name];
      field.addEventListener("input", () => this.#update());
    }
    this.drawing = problem.draw(find(this.section, "svg", SVGSVGElement), (x, y) => this.#pick(x, y));
  }

  /** @param {string[]} values From the address. Without them, the view stays as it was left. */
  open(values) {
    if (values.length === this.fields.length) {
      for (const [at, field] of this.fields.entries()) field.value = /^-?\d+$/.test(values[at]) ? values[at] : "";
    }
    this.#update();
  }

  /** @param {string} selector */
  #input(selector) {
    return find(this.section, selector, HTMLInputElement);
  }

  /**
   * Picks the start and the target by turns. A new start takes the target with it.
   * @param {number} x
   * @param {number} y
   */
  #pick(x, y) {
    const isStart = this.#input('[value="start"]').checked;
    for (const [at, field] of this.fields.entries()) {
      if (isStart || at >= 2) field.valueAsNumber = at % 2 === 0 ? x : y;
    }
    this.#input(`[value="${isStart ? "target" : "start"}"]`).checked = true;
    this.#update();
  }

  #update() {
    const answer = find(this.section, ".answer", HTMLElement);
    /** @param {{ detail: string }[]} faults */
    const refuse = (faults) => {
      this.drawing.clear();
      answer.replaceChildren(...faults.map(({ detail }) => html("p", { class: "refusal" }, detail)));
    };
    const empty = this.fields.filter((field) => field.value === "");
    if (empty.length > 0) {
      this.#latest.cancel();
      refuse(empty.map(({ name }) => ({ detail: `Enter a number for ${name}.` })));
      return;
    }

    const { name } = this.problem;
    const picked = Object.fromEntries(this.fields.map((field) => [field.name, field.valueAsNumber]));
    history.replaceState(null, "", `#${name}/${Object.values(picked).join(",")}`);
    find(this.section, ".curl", HTMLElement).textContent = curl(
      `${name}?explain=true`,
      `-d '${JSON.stringify([picked])}'`,
    );
    this.#latest.run(
      async (signal) =>
        answer.replaceChildren(...(await this.drawing.show(picked, (path, cases) => solve(path, cases, signal)))),
      ({ faults }) => refuse(faults),
    );
  }
}

/**
 * An answer's number and its unit.
 * @param {string | number} number
 * @param {string} noun
 */
export function headline(number, noun) {
  const size = String(number).length > 12 ? "headline long" : "headline";
  return html("p", { class: size }, digits(number), " ", html("small", {}, String(number) === "1" ? noun : `${noun}s`));
}

/** @param {[string, Node | string][]} rows The working behind an answer. */
export function working(rows) {
  return html("dl", {}, ...rows.flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]));
}
