import { digits, html, svg } from "./dom.js";
import { axisLabel, CELL, grid, MARGIN, mark, middle, range } from "./grid.js";
import { headline, working } from "./view.js";

/** @typedef {{ steps: number, explanation: { from_position: number, to_position: number } }} Answer */
/** @typedef {import("./grid.js").Place} Place */

const DIAGONALS = 8;
const RADIUS = 12;

/** @type {import("./view.js").Problem} */
export const steps = {
  name: "steps",
  sample: "3\n0 0 0 1\n0 0 1 0\n0 0 0 2\n",
  first: { x1: 1, y1: 2, x2: 3, y2: 2 },

  draw(canvas, pick) {
    const places = range(DIAGONALS).flatMap((x) =>
      range(DIAGONALS - x).map((y) => ({ x, y, column: x, row: DIAGONALS - 1 - y })),
    );
    const parts = () => [svg("circle", { class: "circle", r: RADIUS }), svg("text")];
    const cells = grid(places, parts, ({ x, y }) => pick(x, y));
    const arrows = svg("g");
    const [left, bottom] = [MARGIN / 2 + 10, middle(DIAGONALS) - 20];
    const numbers = range(DIAGONALS).flatMap((at) => [
      axisLabel(at, middle(at), bottom),
      axisLabel(at, left, middle(DIAGONALS - 1 - at)),
    ]);
    const names = [axisLabel("x", middle(DIAGONALS) - 22, bottom), axisLabel("y", left, MARGIN - 2)];
    canvas.setAttribute("viewBox", "10 15 435 435");
    canvas.append(...numbers, ...names, arrows, ...cells.map(({ element }) => element));

    /** @type {typeof cells} The circles in the order of the walk, once the service has told it. */
    const walk = [];
    /** @param {import("./view.js").Ask} ask */
    async function learnOrder(ask) {
      const fromOrigin = cells.map(({ x, y }) => ({ x1: 0, y1: 0, x2: x, y2: y }));
      /** @type {Answer[]} */
      const answers = await ask("steps", fromOrigin);
      for (const [at, cell] of cells.entries()) {
        const position = answers[at].steps;
        walk[position] = cell;
        cell.element.ariaLabel = `Position ${position}, at x ${cell.x}, y ${cell.y}`;
        cell.element.querySelector("text")?.replaceChildren(String(position));
      }
      arrows.replaceChildren(...walk.slice(1).map((to, at) => arrow(walk[at], to)));
    }

    /** @type {(from: number, to: number) => void} */
    const light = (from, to) => {
      for (const [at, { element }] of walk.entries()) {
        mark(element, { start: at === from, target: at === to, lit: from <= at && at <= to });
      }
      for (const [at, path] of [...arrows.children].entries()) mark(path, { lit: from <= at && at < to });
    };

    return {
      async show(picked, ask) {
        if (walk.length === 0) await learnOrder(ask);
        /** @type {Answer[]} */
        const [{ steps, explanation }] = await ask("steps?explain=true", [picked]);
        const { from_position: from, to_position: to } = explanation;
        light(from, to);
        const positions = working([
          ["Start's position", digits(from)],
          ["Target's position", digits(to)],
        ]);
        const beyond = to < walk.length ? [] : [html("p", { class: "note" }, "The walk ends beyond the drawing.")];
        return [headline(steps, "step"), positions, ...beyond];
      },

      clear: () => light(-1, -1),
    };
  },
};

/**
 * An arrow from rim to rim. The one to a new diagonal runs in the lane between the two.
 * @param {Place} from
 * @param {Place} to
 */
function arrow(from, to) {
  const [x1, y1, x2, y2] = [from.column, from.row, to.column, to.row].map(middle);
  const [rim, lane] = [RADIUS + 2, CELL / 2];
  const slant = rim / Math.SQRT2;
  const d =
    y2 > y1
      ? `M${x1 + slant} ${y1 + slant}L${x2 - slant} ${y2 - slant}m-6 0h6v-6`
      : `M${x1} ${y1 - rim}V${y1 - lane}L${x2} ${y2 + lane}V${y2 + rim}m-4 4 4-4 4 4`;
  return svg("path", { class: y2 > y1 ? "arrow" : "arrow return", d });
}
