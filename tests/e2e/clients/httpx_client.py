"""Imports every module that openapi-python-client wrote, and calls every operation through them."""

import pkgutil
import sys
from importlib import import_module

import queenside_client
from queenside_client import models

modules = {
    found.name.rpartition(".")[2]: import_module(found.name)
    for found in pkgutil.walk_packages(queenside_client.__path__, "queenside_client.")
}
client = queenside_client.Client(sys.argv[1], raise_on_unexpected_status=True)


def call(operation, **arguments):
    return modules[operation].sync(client=client, **arguments)


[trip] = call("solve_queen", body=[models.QueenCase(x1=5, y1=5, x2=4, y2=3)], explain=True)
assert (trip.moves, len(trip.explanation.path)) == (2, 3)
[board] = call("solve_attacks", body=[models.AttacksCase(m=999_999, n=999_998)])
assert board.attacks == "3333314333366999982"

for name, text in [("queen", "1 1 1 1"), ("steps", "1\n0 0 0 0"), ("attacks", "2 2")]:
    cases = call(f"generate_{name}", count=7, seed=2**32 - 1)
    assert len(call(f"solve_{name}", body=cases)) == 7
    assert [bool(result.answer) for result in call(f"solve_{name}_each", body=cases)] == [True] * 7
    report = call(f"check_{name}", body=models.CheckRequest(input_=text, output=""))
    assert (report.verdict, report.mismatches[0].got, report.diagnoses[0].code) == ("wrong_answer", None, "no_output")

refusal = call("solve_steps", body=[models.StepsCase(x1=1, y1=0, x2=0, y2=0)])
assert (refusal.code, refusal.errors[0].code, refusal.errors[0].pointer) == ("invalid_batch", "unreachable", "#/0")

# A later release may add a code, or a field.
assert models.Fault.from_dict({"code": "added", "detail": "", "added": True}).code == "added"

assert call("get_health").status == call("get_ready").status == "ok"
assert "queenside_requests_total" in call("get_metrics")
