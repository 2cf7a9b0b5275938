"""Runs the jq, pandas and DuckDB examples in docs/clients.md, and compares what they print."""

import re
import sys

import pytest
from conftest import ROOT, run

PYTHON = [sys.executable, "-W", "error"]


def blocks(heading):
    section = (ROOT / "docs/clients.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```\w+\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    ("heading", "interpreter"),
    [("A jq pipeline", ["bash", "-o", "pipefail"]), ("A pandas round trip", PYTHON), ("A DuckDB join", PYTHON)],
)
def test_the_example_prints_what_it_shows_and_rounds_nothing(service, tmp_path, heading, interpreter):
    (tmp_path / "boards.json").write_text(blocks("A jq pipeline")[0])
    (tmp_path / "boards.csv").write_text(blocks("A pandas round trip")[0])
    *_, program, shown = blocks(heading)
    for command in re.findall(r"# First run: (.*)", program):
        # The exit code is 1 because one case is bad.
        run("bash", "-c", f"{command}; test $? = 1", cwd=tmp_path)
    printed = run(*interpreter, "-c", program.replace("http://localhost:8080", service), cwd=tmp_path)
    assert printed == shown
    assert any(int(float(number)) != int(number) for number in re.findall(r"\d+", shown)), "nothing could be rounded"
