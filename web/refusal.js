// Says why a request got no answer. The service's own messages advise on flags and curl, so the page words its own.

import { counted } from "./words.js";

/**
 * @typedef {{ detail: string, line?: number, pointer?: string }} Fault
 * @typedef {{ listed: Fault[], count: number }} Faults What is wrong with an input. Only the first 100 are listed.
 * @typedef {{ code?: string, detail?: string, request_id?: string, errors?: Fault[], error_count?: number }} Problem
 */

/** The service may end a fault with a clause on how to send the request, which a person cannot act on here. */
const SENDING_ADVICE = /; [^;`]*(curl|Content-Type)[^;`]*$/;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {{ canRetry?: boolean, isTooLarge?: boolean, faults?: Faults }} traits
   */
  constructor(message, { canRetry = false, isTooLarge = false, faults } = {}) {
    super(message);
    this.canRetry = canRetry;
    this.isTooLarge = isTooLarge;
    this.faults = faults;
  }
}

/**
 * @param {number} status
 * @param {Problem | null} problem The service's error document. A gateway may send none.
 */
export function fromResponse(status, problem) {
  const { code, detail = "", request_id: id, errors, error_count: count } = problem ?? {};
  if (errors?.length) return invalid(errors, count ?? errors.length);
  if (code === "malformed_body") {
    const [, line, cause = detail] = detail.match(/^line (\d+): (.*)/s) ?? [];
    return invalid([{ detail: cause, line: Number(line) || undefined }], 1);
  }
  if (code === "too_many_cases") {
    const limit = detail.match(/limit of (\d+)/)?.[1];
    const most = limit ? `the ${counted(Number(limit), "case")} that` : "what";
    return new Refusal(`The input has more than ${most} this service takes at once. Use fewer cases.`);
  }
  if (status === 413) return new Refusal("The input is too large to send. Use fewer cases.", { isTooLarge: true });
  if (code === "invalid_parameter") {
    return new Refusal(`${detail.replace(/^a query parameter is wrong: /, "")}.`);
  }

  /** @type {Record<number, string | undefined>} */
  const causes = {
    408: "The upload was too slow, and the service stopped waiting for it.",
    500: `The service failed on this request${id ? `, whose id is \`${id}\`` : ""}.`,
    503: "The service is busy or is restarting.",
  };
  return new Refusal(causes[status] ?? `The service is not available (HTTP status ${status}).`, { canRetry: true });
}

/** @type {(faults: Fault[], count: number) => Refusal} */
function invalid(faults, count) {
  const listed = faults.map((fault) => ({ ...fault, detail: fault.detail.replace(SENDING_ADVICE, "") }));
  return new Refusal(listed[0].detail, { faults: { listed, count } });
}
