// Uses the generated TypeScript types, and prints the path of each operation that it called.

import createClient from "openapi-fetch";
import type { paths } from "./queenside.mjs";

declare const process: { argv: string[] };

// The second type leaves out judge text, or every answer would be typed as possibly a string.
const client = createClient<paths, `application/${string}`>({ baseUrl: process.argv[2] });
const called = new Set<string>();
client.use({ onRequest: ({ schemaPath }) => void called.add(schemaPath) });

function expect<T>(found: T, wanted: T): void {
  if (found !== wanted) throw new Error(`expected ${wanted}, found ${found}`);
}

const trip = await client.POST("/queen", {
  body: [{ x1: 5, y1: 5, x2: 4, y2: 3 }],
  params: { query: { explain: true } },
});
expect(trip.data?.[0].explanation?.path.length, 3);
const walk = await client.POST("/steps", { body: [{ x1: 0, y1: 0, x2: 100000, y2: 100000 }] });
expect(walk.data?.[0].steps, 20000200000);
const board = await client.POST("/attacks", { body: [{ m: 221102, n: 221102 }] });
expect(board.data?.[0].attacks_str, "36029181938813812");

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
console.log([...called].join("\n"));
