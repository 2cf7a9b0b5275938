// Calls every operation through openapi-generator's Go client.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"

	qs "example.org/queenside"
)

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func expect[T comparable](got, wanted T) {
	if got != wanted {
		log.Panicf("got %v instead of %v", got, wanted)
	}
}

func main() {
	settings := qs.NewConfiguration()
	settings.Servers = qs.ServerConfigurations{{URL: os.Args[1]}}
	client, ctx := qs.NewAPIClient(settings), context.Background()
	queen, steps, attacks := client.QueenAPI, client.StepsAPI, client.AttacksAPI

	trips := must(queen.GenerateQueen(ctx).Count(7).Execute())
	expect(len(must(queen.SolveQueenEach(ctx).QueenCase(trips).Execute())), 7)
	trips = []qs.QueenCase{*qs.NewQueenCase(5, 5, 4, 3)}
	expect(len(must(queen.SolveQueen(ctx).QueenCase(trips).Explain(true).Execute())[0].Explanation.Path), 3)
	report := must(queen.CheckQueen(ctx).CheckRequest(*qs.NewCheckRequest("1 1 1 1", "")).Execute())
	expect(report.Diagnoses[0].Code, "no_output")

	walks := must(steps.GenerateSteps(ctx).Count(7).Execute())
	expect(len(must(steps.SolveSteps(ctx).StepsCase(walks).Execute())), 7)
	walks = []qs.StepsCase{*qs.NewStepsCase(0, 0, 100_000, 100_000), *qs.NewStepsCase(1, 0, 0, 0)}
	results := must(steps.SolveStepsEach(ctx).StepsCase(walks).Execute())
	expect(results[0].Answer.Steps, 20_000_200_000)
	expect(results[1].Error.Code, "unreachable")
	report = must(steps.CheckSteps(ctx).CheckRequest(*qs.NewCheckRequest("1\n0 0 1 0", "Case 1: 2\n")).Execute())
	expect(report.Verdict, "accepted")

	_, _, err := steps.SolveSteps(ctx).StepsCase(walks).Execute()
	var refused *qs.GenericOpenAPIError
	expect(errors.As(err, &refused), true)
	expect(*refused.Model().(qs.ProblemDetails).Errors[0].Pointer, "#/1")

	boards := must(attacks.GenerateAttacks(ctx).Count(7).Execute())
	expect(len(must(attacks.SolveAttacksEach(ctx).AttacksCase(boards).Execute())), 7)
	boards = []qs.AttacksCase{*qs.NewAttacksCase(999_999, 999_998)}
	expect(must(attacks.SolveAttacks(ctx).AttacksCase(boards).Execute())[0].Attacks, "3333314333366999982")
	report = must(attacks.CheckAttacks(ctx).CheckRequest(*qs.NewCheckRequest("2 2", "6\n")).Execute())
	expect(report.Verdict, "wrong_answer")

	expect(must(client.ServiceAPI.GetHealth(ctx).Execute()).Status, "ok")
	expect(must(client.ServiceAPI.GetReady(ctx).Execute()).Status, "ok")
	expect(strings.Contains(must(client.ServiceAPI.GetMetrics(ctx).Execute()), "queenside_requests_total"), true)

	// A later release may add a field to a response, or a code.
	expect(json.Unmarshal([]byte(`{"code":"added","detail":""}`), &qs.Fault{}) == nil, true)
	expect(json.Unmarshal([]byte(`{"moves":1,"added":true}`), &qs.QueenAnswer{}) == nil, true)
}
