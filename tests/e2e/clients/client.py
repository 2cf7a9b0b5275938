"""Calls every operation through openapi-generator's Python client."""

import sys

import pytest
import queenside as qs

client = qs.ApiClient(qs.Configuration(host=sys.argv[1]))
queen, steps, attacks = qs.QueenApi(client), qs.StepsApi(client), qs.AttacksApi(client)

[trip] = queen.solve_queen([qs.QueenCase(x1=5, y1=5, x2=4, y2=3)], explain=True)
assert (trip.moves, len(trip.explanation.path)) == (2, 3)
[walk] = steps.solve_steps([qs.StepsCase(x1=0, y1=0, x2=100_000, y2=100_000)])
assert (walk.case, walk.steps) == (1, 20_000_200_000)
[board] = attacks.solve_attacks([qs.AttacksCase(m=999_999, n=999_998)])
assert board.attacks == "3333314333366999982"

for name, api, text in [("queen", queen, "1 1 1 1"), ("steps", steps, "1\n0 0 0 0"), ("attacks", attacks, "2 2")]:
    cases = getattr(api, f"generate_{name}")(count=7, seed=2**32 - 1)
    assert len(getattr(api, f"solve_{name}")(cases)) == 7
    report = getattr(api, f"check_{name}")(qs.CheckRequest(input=text, output=""))
    assert (report.verdict, report.mismatches[0].got, report.diagnoses[0].code) == ("wrong_answer", None, "no_output")
    assert all(result.answer for result in getattr(api, f"solve_{name}_each")(cases))

backwards = qs.StepsCase(id="b", x1=1, y1=0, x2=0, y2=0)
good, bad = steps.solve_steps_each([qs.StepsCase(id="a", x1=0, y1=0, x2=1, y2=0), backwards])
assert (good.id, good.answer.steps, good.error) == ("a", 2, None)
assert (bad.id, bad.answer, bad.error.code) == ("b", None, "unreachable")

with pytest.raises(qs.ApiException) as refused:
    steps.solve_steps([backwards])
[fault] = refused.value.data.errors
assert (refused.value.status, fault.code, fault.pointer) == (422, "unreachable", "#/0")

# A later release may add a code, or a field.
assert qs.Fault.from_dict({"code": "added", "detail": "", "added": True}).code == "added"

service = qs.ServiceApi(client)
assert service.get_health().status == service.get_ready().status == "ok"
assert "queenside_requests_total" in service.get_metrics()
