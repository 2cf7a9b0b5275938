// Lists what is wrong with an input.

import { button, html } from "./dom.js";
import { counted, prose } from "./words.js";

/**
 * @param {import("./refusal.js").Faults} faults
 * @param {(line: number) => void} pointAt
 */
export function describeFaults({ listed, count }, pointAt) {
  const items = listed.map(({ line, pointer, detail }) => {
    // A fault in JSON has a pointer such as #/0/x1, which counts the cases from 0.
    const index = pointer?.match(/^#\/(\d+)/)?.[1];
    const place = line ? button(`Line ${line}`, () => pointAt(line)) : index && html("b", {}, `Case ${+index + 1}`);
    return html("li", {}, place ?? "", html("span", {}, ...prose(detail)));
  });
  const tally = counted(count, "fault") + (count > listed.length ? `, the first ${listed.length} shown` : "");
  const title = html("h3", {}, "The input is not valid", " ", html("small", {}, tally));
  return html("div", { class: "card" }, title, html("ul", { tabindex: 0, "aria-label": "Faults" }, ...items));
}
