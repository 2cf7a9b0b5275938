// Shows a check's report, or why an input was refused.

import { counted, html } from "./dom.js";

/**
 * @typedef {{ case: number | null, input: string | null, expected: string | null, got: string | null }} Mismatch
 * @typedef {{ code: string, certain: boolean, detail: string }} Diagnosis
 * @typedef {{ verdict: keyof typeof VERDICTS, cases: number, wrong: number }} Summary
 * @typedef {Summary & { mismatches: Mismatch[], diagnoses: Diagnosis[] }} Report
 */

const VERDICTS = { accepted: "Accepted", presentation_error: "Presentation error", wrong_answer: "Wrong answer" };

/**
 * @param {Report} report
 * @param {string} remark
 */
export function describeReport({ verdict, cases, wrong, mismatches, diagnoses }, remark) {
  const listed = wrong > mismatches.length ? `, the first ${mismatches.length} shown` : "";
  const tally = counted(cases, "case") + (wrong > 0 ? `, ${counted(wrong, "line")} wrong${listed}` : "");
  const card = html(
    "div",
    { class: `card ${verdict}` },
    html("h3", {}, VERDICTS[verdict], " ", html("small", {}, tally)),
  );
  if (remark) card.append(html("p", { class: "note" }, remark));
  if (verdict === "accepted") return card;

  const unexplained =
    verdict === "wrong_answer" ? "No known mistake explains this." : "Only white space or letter case differs.";
  const findings = diagnoses.length > 0 ? diagnoses.map(describeDiagnosis) : [html("p", {}, unexplained)];
  const head = html("tr", {}, ...["Case", "Input", "Expected", "Got"].map((name) => html("th", {}, name)));
  const rows = mismatches.map((mismatch) => describeMismatch(mismatch, verdict === "presentation_error"));
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
  const scroller = html("section", { class: "mismatches", tabindex: 0, "aria-label": "Mismatches" }, table);
  card.append(html("div", { class: "findings" }, html("div", {}, ...findings), scroller));
  return card;
}

/** @param {Diagnosis} diagnosis */
function describeDiagnosis({ code, certain, detail }) {
  const title = html("h4", {}, html("code", {}, code), " ", html("small", {}, certain ? "certain" : "possible"));
  return html("div", { class: "diagnosis" }, title, html("p", {}, ...withCode(detail)));
}

/**
 * @param {Mismatch} mismatch
 * @param {boolean} showSpaces
 */
function describeMismatch({ case: number, input, expected, got }, showSpaces) {
  /** @type {(line: string | null) => Node | string} */
  const text = (line) => {
    if (!line) return html("em", {}, line === null ? "no line" : "blank line");
    return showSpaces ? line.replaceAll(" ", "·").replaceAll("\t", "→").replace(/\s/g, "°") : line;
  };
  const cells = [String(number ?? ""), input ?? "", text(expected), text(got)];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

/**
 * @param {import("./service.js").Refusal} refusal
 * @param {(line: number) => void} pointAt
 */
export function describeRefusal({ faults, unlisted }, pointAt) {
  const items = faults.map(({ line, detail }) => {
    const item = html("li", {}, html("span", {}, ...withCode(detail)));
    if (line) {
      const button = html("button", { type: "button" }, `Line ${line}`);
      button.addEventListener("click", () => pointAt(line));
      item.prepend(button);
    }
    return item;
  });
  if (unlisted > 0) items.push(html("li", {}, `And ${counted(unlisted, "more fault")}.`));
  return html("div", { class: "card refusal" }, html("h3", {}, "Not answered"), html("ul", {}, ...items));
}

/** @param {string} message Its quotations, which the service puts in backticks, are set as code. */
function withCode(message) {
  const parts = message.split("`");
  return parts.length % 2 === 0 ? [message] : parts.map((part, at) => (at % 2 === 1 ? html("code", {}, part) : part));
}
