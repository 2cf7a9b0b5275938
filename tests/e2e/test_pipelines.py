"""Runs the docs' examples for jq, spreadsheets, pandas, DuckDB and Kattis, and compares what they give."""

import re
import subprocess
import sys

import duckdb
import pytest
from conftest import ROOT, run

PYTHON = [sys.executable, "-W", "error"]
SHEETS = "Spreadsheets and pandas"


def blocks(heading, page="clients.md"):
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```\w+\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "boards.json").write_text(blocks("A jq pipeline")[0])
    (tmp_path / "boards.csv").write_text(blocks(SHEETS)[0])
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("heading", "interpreter"), [("A jq pipeline", ["bash", "-o", "pipefail"]), (SHEETS, PYTHON)])
def test_the_example_prints_what_it_shows_and_rounds_nothing(service, heading, interpreter):
    *_, program, shown = blocks(heading)
    assert run(*interpreter, "-c", program.replace("http://localhost:8080", service)) == shown
    assert any(int(float(number)) != int(number) for number in re.findall(r"\d+", shown)), "nothing could be rounded"


def test_either_command_writes_the_sheet_and_duckdb_reads_it_exactly(service, tmp_path):
    _, commands, _, shown = blocks(SHEETS)
    # The command line exits with 1 because one case is bad.
    for command, code in zip(commands.replace("http://localhost:8080", service).splitlines(), [1, 0], strict=True):
        run("bash", "-c", f"{command}; test $? = {code}")
        assert (tmp_path / "answers.csv").read_text() == shown
    rows = duckdb.sql("SELECT owner, attacks FROM 'answers.csv'").fetchall()
    assert rows == [("Ada", 12), ("Ben", None), ("Cy", 3333314333366999982)]


@pytest.mark.parametrize(("given", "code"), [(b"1\n0 0 0 1\n", 42), (b"1\n0 0  0 1\n", 43)])
def test_the_kattis_wrapper_exits_with_42_only_for_a_valid_input(given, code):
    wrapper = blocks("Validate", "command-line.md")[-1]
    assert subprocess.run([*PYTHON, "-c", wrapper], input=given, check=False).returncode == code
