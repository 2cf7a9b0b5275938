"""Narrows the allowance in schemathesis.toml to judge input and unreachable cases."""

import schemathesis


@schemathesis.check
def only_what_a_schema_cannot_state_is_refused(_context, response, case):
    if not case.meta.generation.mode.is_positive or response.status_code not in (400, 422):
        return
    problem = response.json()
    if case.media_type == "application/json" and not case.path.endswith("/check"):
        assert {fault["code"] for fault in problem.get("errors", [])} == {"unreachable"}, problem
    else:
        assert "line " in problem["detail"], problem
