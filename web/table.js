// The button that downloads a table with its own columns and the answers.

import { find } from "./dom.js";
import { save } from "./files.js";
import { Refusal } from "./refusal.js";
import { fetchTable } from "./service.js";
import { Task } from "./task.js";
import { countLineEnds } from "./text.js";

/** The service looks no further than this many characters for a heading. */
const HEADING_REACH = 32 * 1024;
const BAD_ROWS = "Some rows have no answer. The last column of the download says why.";

export class TableDownload {
  /**
   * @param {import("./draft.js").Draft} input
   * @param {{ name: string, first: object }} problem
   */
  constructor(input, problem) {
    this.input = input;
    this.problem = problem;
    this.button = find(input.box, '[data-do="table"]', HTMLElement);
    const status = find(input.box, ".table-status", HTMLElement);
    this.task = new Task({ status, progress: "Answering the table…", home: this.button });
    input.on("table", () => this.task.run((signal) => this.#download(signal)));
    this.renew();
  }

  /** Offers the download if the input is now a table. */
  renew() {
    this.task.cancel();
    this.button.hidden = this.#heading() === undefined;
  }

  /** The first line whose cells name all the fields. It only decides what to offer; the service reads the table. */
  #heading() {
    const lines = this.input.text.slice(0, HEADING_REACH).toLowerCase().split("\n");
    return lines.find((line) => {
      const cells = line.split(/[,;\t|]/).map((cell) => cell.replace(/[\s_"]/g, ""));
      return Object.keys(this.problem.first).every((name) => cells.includes(name));
    });
  }

  /** @param {AbortSignal} signal */
  async #download(signal) {
    const { text, blob: body } = this.input;
    refuseLostLetters(text);
    /** @param {string} route */
    const ask = (route) => fetchTable(`${this.problem.name}${route}?keep_columns=true`, { body, signal });
    const { body: table } = await ask("").catch(async (error) => {
      if (!error.faults) throw error;
      const response = await ask("/each");
      this.input.tell(BAD_ROWS);
      return response;
    });
    // Excel shows letters beyond ASCII rightly only after a byte order mark.
    const mark = /\P{ASCII}/u.test(table) ? "\ufeff" : "";
    save(new Blob([mark, table]), this.#heading()?.includes("\t") ? "answers.tsv" : "answers.csv");
  }
}

/** @param {string} text Has a replacement character wherever its file had bytes that were not UTF-8. */
function refuseLostLetters(text) {
  const at = text.indexOf("\ufffd");
  if (at < 0) return;
  const line = countLineEnds(text.slice(0, at)) + 1;
  throw new Refusal(`Line ${line} has letters that could not be read. Save the table as CSV UTF-8, and open it again.`);
}
