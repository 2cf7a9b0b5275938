// Calls every operation through openapi-generator's typescript-fetch client.

import * as qs from "./client/index.js";
import { expect, service } from "./expect.mjs";

const settings = new qs.Configuration({ basePath: service });
const queen = new qs.QueenApi(settings);
const steps = new qs.StepsApi(settings);
const attacks = new qs.AttacksApi(settings);

const [trip] = await queen.solveQueen({ queenCase: [{ x1: 5, y1: 5, x2: 4, y2: 3 }], explain: true });
expect(trip.explanation?.path.length, 3);
const [walk] = await steps.solveSteps({ stepsCase: [{ x1: 0, y1: 0, x2: 100000, y2: 100000 }] });
expect(walk.steps, 20000200000);
const [board] = await attacks.solveAttacks({ attacksCase: [{ id: "a", m: 999999, n: 999998 }] });
expect(`${board.id} ${board.attacks}`, "a 3333314333366999982");
// @ts-expect-error A misspelt field must not compile. It would if the spec's answers had `additionalProperties`.
expect(board.atacks, undefined);

const seven = { count: 7, seed: 1 };
expect((await queen.solveQueenEach({ queenCase: await queen.generateQueen(seven) })).length, 7);
expect((await steps.solveStepsEach({ stepsCase: await steps.generateSteps(seven) }))[6].answer?._case, 7);
expect((await attacks.solveAttacksEach({ attacksCase: await attacks.generateAttacks(seven) })).length, 7);

expect((await queen.checkQueen({ checkRequest: { input: "1 1 1 1", output: "0" } })).verdict, "accepted");
expect((await steps.checkSteps({ checkRequest: { input: "1\n0 0 0 0", output: "" } })).mismatches[0].got, null);
expect((await attacks.checkAttacks({ checkRequest: { input: "2 2", output: "6" } })).mismatches[0].expected, "12");

const backwards = { stepsCase: [{ x1: 1, y1: 0, x2: 0, y2: 0 }] };
expect((await steps.solveStepsEach(backwards))[0].error?.code, "unreachable");
const refusal = await steps.solveSteps(backwards).catch((error: qs.ResponseError) => error.response.json());
expect(qs.ProblemDetailsFromJSON(refusal).errors?.[0].pointer, "#/0");

const probes = new qs.ServiceApi(settings);
expect((await probes.getHealth()).status, "ok");
expect((await probes.getReady()).status, "ok");
expect((await probes.getMetrics()).includes("queenside_"), true);
