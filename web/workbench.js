// Solve, Generate and Check, for whichever problem is in view.

import { counted, find } from "./dom.js";
import { describeRefusal, describeReport } from "./report.js";
import { call, curl, Latest } from "./service.js";
import { TextBox } from "./textbox.js";

const SOLVE_OPTIONS = "-H 'Content-Type: text/plain' --data-binary @in.txt";

export class Workbench {
  #problem = "";
  /** @type {Map<string, string[]>} The input and the output of each problem that is out of view. */
  #kept = new Map();
  #tasks = { solve: new Latest(), generate: new Latest(), check: new Latest() };

  /** @param {HTMLElement} section */
  constructor(section) {
    /** @type {(name: string, changed: () => void) => TextBox} */
    const box = (name, changed) => new TextBox(find(section, `[data-box="${name}"]`, HTMLElement), changed);
    this.input = box("input", () => this.#forgetResults());
    this.expected = box("expected", () => {});
    this.output = box("output", () => {
      this.#tasks.check.cancel();
      this.report.replaceChildren();
    });
    this.report = find(section, ".report", HTMLElement);
    this.command = find(section, ".curl", HTMLElement);

    this.input.on("solve", () => this.#run(this.#tasks.solve, (signal) => this.#solve(signal)));
    this.input.on("generate", () => this.#run(this.#tasks.generate, (signal) => this.#generate(signal)));
    this.output.on("check", () => this.#run(this.#tasks.check, (signal) => this.#check(signal)));
    this.input.on("download", () => this.input.download("in.txt"));
    this.expected.on("download", () => this.expected.download("expected.txt"));
    this.expected.on("copy", () => this.expected.copy());
  }

  /** @param {import("./view.js").Problem} problem */
  open({ name, sample }) {
    if (name === this.#problem) return;
    this.#kept.set(this.#problem, [this.input.text, this.output.text]);
    this.#problem = name;
    const [input, output] = this.#kept.get(name) ?? [sample, ""];
    this.input.set(input);
    this.output.set(output);
    this.#forgetResults();
    this.command.textContent = curl(name, SOLVE_OPTIONS);
  }

  /** What was worked out from the last input, or is on its way, says nothing of the new one. */
  #forgetResults() {
    for (const task of Object.values(this.#tasks)) task.cancel();
    this.expected.set("");
    this.report.replaceChildren();
  }

  /** @type {(latest: Latest, task: (signal: AbortSignal) => Promise<void>) => void} */
  #run(latest, task) {
    latest.run(task, (refusal) => {
      this.report.replaceChildren(describeRefusal(refusal, (line) => this.input.pointAt(line)));
      const [{ line }] = refusal.faults;
      if (line) this.input.pointAt(line);
    });
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    this.command.textContent = curl(this.#problem, SOLVE_OPTIONS);
    const request = { method: "POST", headers: { "Content-Type": "text/plain" }, body: this.input.blob, signal };
    const { body, headers } = await call(this.#problem, request);
    this.expected.set(body, ignored(headers));
    this.report.querySelector(".refusal")?.remove();
  }

  /** @param {AbortSignal} signal */
  async #generate(signal) {
    const path = `${this.#problem}/generate`;
    const { body, headers } = await call(path, { headers: { Accept: "text/plain" }, signal });
    const seed = Number(headers.get("X-Seed"));
    this.input.set(body, `Generated with seed ${seed}.`);
    this.#forgetResults();
    this.command.textContent = curl(`${path}?seed=${seed}`, "-H 'Accept: text/plain' -o in.txt");
  }

  /** @param {AbortSignal} signal */
  async #check(signal) {
    const path = `${this.#problem}/check`;
    this.command.textContent = curl(path, "-F input=@in.txt -F output=@out.txt");
    const form = new FormData();
    form.append("input", this.input.blob);
    form.append("output", this.output.blob);
    const { body, headers } = await call(path, { method: "POST", body: form, signal });
    this.report.replaceChildren(describeReport(JSON.parse(body), ignored(headers)));
    this.report.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Headers} headers */
function ignored(headers) {
  const lines = Number(headers.get("X-Ignored-Lines"));
  return lines > 0 ? `Ignored ${counted(lines, "line")} of input: a heading, or after the end marker.` : "";
}
