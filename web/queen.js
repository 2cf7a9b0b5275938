import { svg } from "./dom.js";
import { axisLabel, crown, grid, MARGIN, mark, middle, range, squares } from "./grid.js";
import { headline, working } from "./view.js";

/** @typedef {{ moves: number, explanation: { path: { x: number, y: number }[] } }} Answer */

/** @type {import("./view.js").Problem} */
export const queen = {
  name: "queen",
  sample: "4 4 6 2\n3 5 3 5\n5 5 4 3\n0 0 0 0\n",
  first: { x1: 6, y1: 3, x2: 2, y2: 6 },

  draw(canvas, pick) {
    const pieces = () => [svg("circle", { class: "dot", r: 5 }), svg("circle", { class: "token", r: 21 }), crown()];
    const cells = grid(squares(8, 8), pieces, ({ x, y }) => pick(x, y));
    for (const { element, x, y } of cells) {
      element.ariaLabel = `Line ${x}, column ${y}`;
      mark(element, { square: true, dark: (x + y) % 2 === 1 });
    }
    const edge = MARGIN / 2;
    const numbers = range(8).flatMap((at) => [
      axisLabel(at + 1, middle(at), edge),
      axisLabel(at + 1, edge, middle(at)),
    ]);
    const route = svg("polyline", { class: "route" });
    canvas.append(...numbers, ...cells.map(({ element }) => element), route);

    return {
      async show(picked, ask) {
        /** @type {Answer[]} */
        const [{ moves, explanation }] = await ask("queen?explain=true", [picked]);
        const toEverySquare = cells.map(({ x, y }) => ({ ...picked, x2: x, y2: y }));
        /** @type {Answer[]} */
        const reach = await ask("queen", toEverySquare);

        for (const [at, { element, x, y }] of cells.entries()) {
          const target = x === picked.x2 && y === picked.y2;
          mark(element, { start: reach[at].moves === 0, reached: reach[at].moves === 1, target });
        }
        route.setAttribute("points", moves > 0 ? betweenTokens(explanation.path) : "");
        const stops = explanation.path.map(({ x, y }) => `(${x}, ${y})`);
        return [headline(moves, "move"), working([["Route", stops.join(" → ")]])];
      },

      clear() {
        for (const { element } of cells) mark(element, { start: false, reached: false, target: false });
        route.removeAttribute("points");
      },
    };
  },
};

/**
 * The points of a route, from the rim of its first token to the rim of its last.
 * @param {{ x: number, y: number }[]} path
 */
function betweenTokens(path) {
  const points = path.map(({ x, y }) => [middle(y - 1), middle(x - 1)]);
  /** @type {(from: number[], to: number[]) => number[]} */
  const rim = ([x, y], [toX, toY]) => {
    const part = 21 / Math.hypot(toX - x, toY - y);
    return [x + (toX - x) * part, y + (toY - y) * part];
  };
  const last = points.length - 1;
  return [rim(points[0], points[1]), ...points.slice(1, last), rim(points[last], points[last - 1])].join(" ");
}
