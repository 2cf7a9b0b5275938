// Calls every operation through openapi-fetch, with the types from openapi-typescript.

import createClient from "openapi-fetch";
import { expect, service } from "./expect.mjs";
import type { paths } from "./queenside.mjs";

// The second type leaves out judge text, or every answer would be typed as possibly a string.
const client = createClient<paths, `application/${string}`>({ baseUrl: service });

const trip = await client.POST("/queen", {
  body: [{ x1: 5, y1: 5, x2: 4, y2: 3 }],
  params: { query: { explain: true } },
});
expect(trip.data?.[0].explanation?.path.length, 3);
const walk = await client.POST("/steps", { body: [{ x1: 0, y1: 0, x2: 100000, y2: 100000 }] });
expect(walk.data?.[0].steps, 20000200000);
const board = await client.POST("/attacks", { body: [{ m: 999999, n: 999998 }] });
expect(board.data?.[0].attacks, "3333314333366999982");

const trips = await client.POST("/queen/each", { body: [{ id: "a", x1: 1, y1: 1, x2: 9, y2: 1 }] });
expect(trips.data?.[0].error?.pointer, "#/0/x2");
const walks = await client.POST("/steps/each", { body: [{ id: "b", x1: 0, y1: 0, x2: 1, y2: 0 }] });
expect(walks.data?.[0].answer?.steps, 2);
const boards = await client.POST("/attacks/each", { body: [{ id: "c", m: 2, n: 2 }] });
expect(boards.data?.[0].id, "c");

const inputs = [
  ["queen", "1 1 1 1"],
  ["steps", "1\n0 0 0 0"],
  ["attacks", "2 2"],
] as const;
for (const [name, input] of inputs) {
  const batch = await client.GET(`/${name}/generate`, { params: { query: { count: 7, seed: 1 } } });
  expect(batch.data?.length, 7);
  const report = await client.POST(`/${name}/check`, { body: { input, output: "" } });
  expect(report.data?.diagnoses[0].code, "no_output");
}

const refused = await client.POST("/steps", { body: [{ x1: 1, y1: 0, x2: 0, y2: 0 }] });
expect(refused.error?.status, 422);
expect(refused.error?.errors?.[0].pointer, "#/0");

expect((await client.GET("/health")).data?.status, "ok");
expect((await client.GET("/ready")).data?.status, "ok");
expect(String((await client.GET("/metrics", { parseAs: "text" })).data).includes("queenside_"), true);
