// Calls the service with no client and no headers, so `fetch` labels the JSON as `text/plain`.

import { expect, service } from "./expect.mjs";

async function post(path: string, value: unknown) {
  const response = await fetch(service + path, { method: "POST", body: JSON.stringify(value) });
  expect(response.headers.get("Content-Type"), "application/json");
  return response.json();
}

expect((await post("/attacks", [{ m: 999999, n: 999998 }]))[0].attacks, "3333314333366999982");
expect((await post("/attacks/each", [{ m: 2 }]))[0].error.code, "bad_shape");
expect((await post("/attacks/check", { input: "2 2", output: "12" })).verdict, "accepted");
