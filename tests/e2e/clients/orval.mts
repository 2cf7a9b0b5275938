// Calls orval's fetch client, which sends a batch as JSON with the type `text/plain`.

import * as qs from "./client.js";
import { expect } from "./expect.mjs";

/** The body of a 200. Its type leaves out judge text, which these calls never ask for. */
async function ok<R extends { status: number; data: unknown }>(call: Promise<R>) {
  const { status, data } = await call;
  expect(status, 200);
  return data as Exclude<Extract<R, { status: 200 }>["data"], string | Blob>;
}

const [trip] = await ok(qs.solveQueen([{ x1: 5, y1: 5, x2: 4, y2: 3 }], { explain: true }));
expect(trip.explanation?.path.length, 3);
const [walk] = await ok(qs.solveSteps([{ x1: 0, y1: 0, x2: 100000, y2: 100000 }]));
expect(walk.steps, 20000200000);
const [board] = await ok(qs.solveAttacks([{ id: "a", m: 999999, n: 999998 }]));
expect(`${board.id} ${board.attacks}`, "a 3333314333366999982");

const seven = { count: 7, seed: 1 };
expect((await ok(qs.solveQueenEach(await ok(qs.generateQueen(seven))))).length, 7);
expect((await ok(qs.solveStepsEach(await ok(qs.generateSteps(seven)))))[6].answer?.case, 7);
expect((await ok(qs.solveAttacksEach(await ok(qs.generateAttacks(seven))))).length, 7);

expect((await ok(qs.checkQueen({ input: "1 1 1 1", output: "0" }))).verdict, "accepted");
expect((await ok(qs.checkSteps({ input: "1\n0 0 0 0", output: "" }))).mismatches[0].got, null);
expect((await ok(qs.checkAttacks({ input: "2 2", output: "6" }))).mismatches[0].expected, "12");

const refusal = await qs.solveSteps([{ x1: 1, y1: 0, x2: 0, y2: 0 }]);
expect(refusal.status === 422 && refusal.data.errors?.[0].pointer, "#/0");

expect((await ok(qs.getHealth())).status, "ok");
expect((await ok(qs.getReady())).status, "ok");
