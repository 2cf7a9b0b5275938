"""Runs the jq and pandas examples in docs/clients.md, and compares what they print."""

import re
import sys

import pytest
from conftest import ROOT, run


@pytest.mark.parametrize(
    ("heading", "file", "interpreter"),
    [
        ("A jq pipeline", "boards.json", ["bash", "-o", "pipefail"]),
        ("A pandas round trip", "boards.csv", [sys.executable, "-W", "error"]),
    ],
)
def test_the_example_prints_what_it_shows_and_rounds_nothing(service, tmp_path, heading, file, interpreter):
    section = (ROOT / "docs/clients.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    given, program, shown = re.findall(r"^```\w+\n(.*?)^```", section, re.DOTALL | re.MULTILINE)
    (tmp_path / file).write_text(given)
    printed = run(*interpreter, "-c", program.replace("http://localhost:8080", service), cwd=tmp_path)
    assert printed == shown
    assert any(int(float(number)) != int(number) for number in re.findall(r"\d+", shown)), "nothing could be rounded"
