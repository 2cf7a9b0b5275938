// Runs a request for a part of the page, and shows that it is under way or why it failed.

import { button, html, reveal } from "./dom.js";
import { Refusal } from "./refusal.js";
import { prose } from "./words.js";

/** Starting a task cancels its previous run, so a slow response never overwrites a newer one. */
export class Task {
  #controller = new AbortController();

  /**
   * @param {HTMLElement} status Shows the progress or the failure.
   * @param {string} progress The words for a run that is under way.
   * @param {Element[]} results These are dimmed while a run is under way.
   */
  constructor(status, progress, results) {
    this.status = status;
    this.progress = progress;
    this.results = results;
  }

  cancel() {
    this.#controller.abort();
    this.#show(false);
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {() => void} failed Is called once a failure has been shown.
   */
  async run(work, failed = () => reveal(this.status)) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#show(true, html("p", { class: "waiting" }, this.progress));
    try {
      await work(signal);
      if (!signal.aborted) this.#show(false);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) reportError(error);
      const refusal = error instanceof Refusal ? error : new Refusal("The page failed to show the answer.");
      const retry = refusal.canRetry ? [button("Retry", () => this.run(work, failed))] : [];
      this.#show(false, html("p", { class: "refusal" }, ...prose(refusal.message)), ...retry);
      failed();
    }
  }

  /** @type {(isBusy: boolean, ...message: Node[]) => void} */
  #show(isBusy, ...message) {
    this.status.replaceChildren(...message);
    for (const result of this.results) result.ariaBusy = isBusy ? "true" : null;
  }
}
