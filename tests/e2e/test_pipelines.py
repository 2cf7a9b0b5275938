"""Runs the docs' examples for jq, spreadsheets, pandas, DuckDB and Kattis, and compares what they give."""

import io
import re
import subprocess
import sys

import duckdb
import pandas as pd
import pytest
import requests
from conftest import ROOT, run

PYTHON = [sys.executable, "-W", "error"]
SHEETS = "Spreadsheets"
# The answer for the board 999999 by 999998. The nearest double is 3333314333367000064.
LARGE = 3333314333366999982


def blocks(heading, page="clients.md"):
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```\w+\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "boards.json").write_text(blocks("A jq pipeline")[0])
    (tmp_path / "boards.csv").write_text(blocks(SHEETS)[0])
    monkeypatch.chdir(tmp_path)


def test_the_jq_pipeline_prints_what_it_shows(service):
    _, program, shown = blocks("A jq pipeline")
    assert run("bash", "-o", "pipefail", "-c", program.replace("http://localhost:8080", service)) == shown
    assert str(LARGE) in shown


def test_the_pandas_example_prints_what_it_shows(service):
    [program] = blocks("pandas")
    printed = run(*PYTHON, "-c", program.replace("http://localhost:8080", service))
    assert printed == program.rpartition("# ")[2] == f"[12, {LARGE}]\n"


def test_pandas_reads_json_exactly_with_no_options(service):
    boards = [{"m": 999999, "n": 999998}, {"m": -1, "n": 2}]
    response = requests.post(f"{service}/attacks", json=boards[:1], timeout=20)
    assert pd.read_json(io.StringIO(response.text))["attacks"].tolist() == [LARGE]
    assert pd.DataFrame(response.json())["attacks"].tolist() == [str(LARGE)]
    results = requests.post(f"{service}/attacks/each", json=boards, timeout=20).json()
    assert pd.json_normalize(results)["answer.attacks"].dropna().tolist() == [str(LARGE)]


def test_either_command_writes_the_sheet_and_duckdb_and_pandas_read_it_exactly(service, tmp_path):
    _, commands, shown = blocks(SHEETS)
    # The command line exits with 1 because one case is bad.
    for command, code in zip(commands.replace("http://localhost:8080", service).splitlines(), [1, 0], strict=True):
        run("bash", "-c", f"{command}; test $? = {code}")
        assert (tmp_path / "answers.csv").read_text() == shown
    rows = duckdb.sql("SELECT owner, attacks FROM 'answers.csv'").fetchall()
    assert rows == [("Ada", 12), ("Ben", None), ("Cy", LARGE)]
    assert pd.read_csv("answers.csv", dtype={"attacks": "Int64"})["attacks"].dropna().tolist() == [12, LARGE]


@pytest.mark.parametrize(("given", "code"), [(b"1\n0 0 0 1\n", 42), (b"1\n0 0  0 1\n", 43)])
def test_the_kattis_wrapper_exits_with_42_only_for_a_valid_input(given, code):
    wrapper = blocks("Validate", "command-line.md")[-1]
    assert subprocess.run([*PYTHON, "-c", wrapper], input=given, check=False).returncode == code
