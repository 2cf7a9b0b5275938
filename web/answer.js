// The parts of an answer that all three problems use.

import { button, html } from "./dom.js";
import { digits, outputLine } from "./words.js";

/**
 * An answer's number and its unit.
 * @param {string | number} number
 * @param {string} noun
 */
export function headline(number, noun) {
  const size = String(number).length > 12 ? "headline long" : "headline";
  return html("p", { class: size }, digits(number), " ", html("small", {}, String(number) === "1" ? noun : `${noun}s`));
}

/** @param {[name: string, sum: string, result: Node | string][]} rows A row's sum may be empty. */
export function working(rows) {
  const items = rows.flatMap(([name, sum, result]) => [
    html("dt", {}, name),
    html("dd", {}, ...(sum ? [html("span", { class: "sum" }, `${sum}\u00a0=`), " "] : []), result),
  ]);
  return html("dl", { class: "working" }, ...items);
}

/**
 * The right answer to a case beside the one that a program printed.
 * @param {import("./report.js").Failure} failure
 * @param {() => void} back
 */
export function comparison({ case: number, expected, got, showSpaces }, back) {
  /** @type {(name: string, line: string | null) => Node} */
  const side = (name, line) => html("div", {}, html("dt", {}, name), html("dd", {}, ...outputLine(line, showSpaces)));
  return html(
    "div",
    { class: "comparison", role: "group", "aria-label": `Case ${number} of the check`, tabindex: -1 },
    html("dl", {}, side("Right answer", expected), side("Your program printed", got)),
    button("Back to the report", back),
  );
}
