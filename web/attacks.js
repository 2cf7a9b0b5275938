import { digits, html, svg } from "./dom.js";
import { axisLabel, CELL, crown, grid, MARGIN, mark, squares } from "./grid.js";
import { headline, working } from "./view.js";

/** @typedef {{ attacks_str: string, explanation: Record<"rows" | "columns" | "diagonals", string> }} Answer */

/** What a square attacks comes from the queen route, whose board is this size. */
const LARGEST_DRAWN = 8;
const FULL = LARGEST_DRAWN * CELL;

/** @type {import("./view.js").Problem} */
export const attacks = {
  name: "attacks",
  sample: "2 2\n100 223\n2300 1000\n0 0\n",
  first: { m: 7, n: 8 },

  draw(canvas) {
    return {
      async show({ m, n }, ask) {
        /** @type {Answer[]} */
        const [{ attacks_str: total, explanation }] = await ask("attacks?explain=true", [{ m, n }]);
        const isSmall = m * n > 0 && Math.max(m, n) <= LARGEST_DRAWN;
        canvas.replaceChildren(isSmall ? await shadedBoard(m, n, ask) : outline(m, n));

        const parts = Object.entries(explanation);
        const bar = parts.map(([name, count]) => {
          const share = html("span", { class: name });
          share.style.flexGrow = String(Number(count) / Number(total) || 0);
          return share;
        });
        const split = working(parts.map(([name, count]) => [`On ${name}`, digits(count)]));
        split.classList.add("split");
        return [headline(total, "way"), html("div", { class: "bar" }, ...bar), split];
      },

      clear: () => canvas.replaceChildren(),
    };
  },
};

/**
 * @param {number} m
 * @param {number} n
 * @param {import("./view.js").Ask} ask
 */
async function shadedBoard(m, n, ask) {
  const places = squares(m, n);
  const pairs = places.flatMap((from) => places.map((to) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })));
  /** @type {{ moves: number }[]} */
  const trips = await ask("queen", pairs);
  const reach = places.map((_, at) => trips.slice(at * m * n, (at + 1) * m * n).map(({ moves }) => moves === 1));
  const counts = reach.map((attacked) => attacked.filter(Boolean).length);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];

  /** @param {number} chosen The square that is pointed at, or −1. */
  const point = (chosen) => {
    for (const [at, { element }] of cells.entries()) {
      mark(element, { start: at === chosen, attacked: reach[chosen]?.[at] ?? false });
    }
  };
  const parts = () => [svg("circle", { class: "token", r: 19 }), svg("text"), crown()];
  const cells = grid(places, parts, ({ element }) => element.focus());
  for (const [at, { element, x, y }] of cells.entries()) {
    element.classList.add("shaded");
    element.style.setProperty("--heat", String((counts[at] - least) / (most - least || 1)));
    element.ariaLabel = `Row ${x}, column ${y}, attacks ${counts[at]}`;
    element.querySelector("text")?.append(String(counts[at]));
    for (const type of ["pointerenter", "focus", "click"]) element.addEventListener(type, () => point(at));
    for (const type of ["mouseleave", "blur"]) element.addEventListener(type, () => point(-1));
  }
  const [left, top] = [n, m].map((side) => (FULL - side * CELL - MARGIN) / 2);
  return svg("g", { transform: `translate(${left} ${top})` }, ...cells.map(({ element }) => element));
}

/**
 * A board that is too large to draw square by square, in its proportions.
 * @param {number} m
 * @param {number} n
 */
function outline(m, n) {
  const [width, height] = [n, m].map((side) => Math.max(3, ((FULL - 60) * side) / Math.max(m, n, 1)));
  const [x, y] = [width, height].map((side) => (FULL + MARGIN - side) / 2);
  const size = axisLabel(`${m.toLocaleString("en")} × ${n.toLocaleString("en")}`, x + width / 2, y - 18);
  return svg("g", {}, svg("rect", { class: "outline", x, y, width, height }), size);
}
