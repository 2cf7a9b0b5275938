// Calls the service's public routes. Paths are relative, so any prefix works.

/** @typedef {{ detail: string, line?: number }} Fault */

/** The service said no, or could not be reached. */
export class Refusal extends Error {
  /** @param {{ detail: string, errors?: Fault[], error_count?: number }} problem */
  constructor({ detail, errors = [{ detail }], error_count = errors.length }) {
    super(detail);
    this.faults = errors;
    this.unlisted = error_count - errors.length;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<{ body: string, headers: Headers }>}
 */
export async function call(path, request) {
  const [response, body] = await fetch(path, request)
    .then((response) => Promise.all([response, response.text()]))
    .catch(() => {
      throw new Refusal({ detail: "The service cannot be reached. Try again in a moment." });
    });
  request.signal?.throwIfAborted();
  if (response.ok) return { body, headers: response.headers };
  // A gateway may answer with a page of its own.
  const isProblem = response.headers.get("Content-Type") === "application/problem+json";
  throw new Refusal(isProblem ? JSON.parse(body) : { detail: `The service answered ${response.status}.` });
}

/**
 * @template Answer
 * @param {string} path
 * @param {object[]} cases
 * @param {AbortSignal} signal
 * @returns {Promise<Answer[]>}
 */
export async function solve(path, cases, signal) {
  const headers = { "Content-Type": "application/json" };
  return JSON.parse((await call(path, { method: "POST", headers, body: JSON.stringify(cases), signal })).body);
}

/**
 * The command that calls `path` from a shell.
 * @param {string} path
 * @param {string} options Must be quoted already.
 */
export function curl(path, options) {
  return `curl '${new URL(path, document.baseURI).href.replaceAll("'", "%27")}' \\\n  ${options}`;
}

/** Runs one task at a time. A new one cancels the last, so a slow response never overwrites a newer one. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(refusal: Refusal) => void} refused
   */
  async run(task, refused) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refused(error);
    }
  }
}
