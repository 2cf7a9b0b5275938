"""Generate, run a C program, check: each mistake must be named, alone and with certainty."""

import json
import subprocess
from itertools import combinations

import pytest
from conftest import HERE, run

# Each mistake's code, and how many ways the program has of making it.
MISTAKES = {
    "queen": {"same_square": 1, "one_diagonal": 2, "truncated_slope": 2, "mixed_coordinates": 2, "same_colour": 1},
    "steps": {"int32_overflow": 5, "swapped_axes": 1, "off_by_one": 2, "case_label": 3, "wrong_sign": 1},
    "attacks": {"int32_overflow": 4, "float_rounding": 3, "unordered_pairs": 1, "unsorted_sides": 4, "one_diagonal": 1},
}
# One program cannot make two of these: they rewrite the same line, or one hides the other.
RIVALS = [
    {"one_diagonal", "truncated_slope", "mixed_coordinates", "same_colour"},
    {"int32_overflow", "float_rounding"},
    {"stopped_early", "answered_end_marker"},
]


def programs():
    for problem, own in MISTAKES.items():
        ways = own | {"stopped_early": 1} | ({} if problem == "steps" else {"answered_end_marker": 1})
        yield problem, {}
        yield problem, {"no_output": 1}
        yield from ((problem, {code: way}) for code, count in ways.items() for way in range(1, count + 1))
        pairs = [pair for pair in combinations(ways, 2) if not any(set(pair) <= rivals for rivals in RIVALS)]
        yield from ((problem, dict.fromkeys(pair, 1)) for pair in pairs)


def compile_program(problem, mistakes, folder):
    switches = [f"-D{code}={way}" for code, way in mistakes.items()]
    run("gcc", "-O2", "-fwrapv", *switches, HERE / f"programs/{problem}.c", "-o", folder / "a.out")
    return folder / "a.out"


@pytest.mark.parametrize(("problem", "mistakes"), list(programs()), ids=str)
def test_a_program_is_told_its_mistakes(problem, mistakes, tmp_path):
    program, batch = compile_program(problem, mistakes, tmp_path), tmp_path / "in.txt"
    for options in [["--count=50", f"--seed={seed}"] for seed in range(5)] + [["--seed=5"]]:
        batch.write_text(run("queenside", "generate", problem, *options))
        output = run(program, input=batch.read_text())
        command = ["queenside", "check", problem, batch, "--json"]
        checked = subprocess.run(command, input=output, capture_output=True, text=True, check=False)
        named = {found["code"]: found["certain"] for found in json.loads(checked.stdout)["diagnoses"]}
        assert (checked.returncode, named) == (1 if mistakes else 0, dict.fromkeys(mistakes, True)), options


def test_online_judge_tools_finds_a_case_that_check_explains(tmp_path):
    compile_program("steps", {"int32_overflow": 1}, tmp_path)
    hack = ["--hack-expected", "queenside solve steps", "--hack-actual", "./a.out"]
    run("oj", "generate-input", *hack, "queenside generate steps", cwd=tmp_path, timeout=120)
    found = next((tmp_path / "test").glob("*.in"))
    assert run("queenside", "check", "steps", found, found.with_suffix(".out")) == "accepted: 500 cases\n"
    assert "\nint32_overflow: " in run(
        "sh", "-c", './a.out < "$0" | queenside check steps "$0" | cat', found, cwd=tmp_path
    )


def test_curl_sends_files_to_check(service, tmp_path):
    (tmp_path / "in.txt").write_text("2 2\n0 0\n")
    (tmp_path / "out.txt").write_text("6\n")
    report = run(
        "curl", "-sS", "-F", "input=@in.txt", "-F", "output=@out.txt", f"{service}/attacks/check", cwd=tmp_path
    )
    assert json.loads(report)["diagnoses"][0]["code"] == "unordered_pairs"
