"""Tests a source file with `queenside test`."""

import json
import os
import subprocess

import pytest


@pytest.fixture
def judge(tmp_path):
    """Writes a source file and tests it. The result is the JSON report, or the text."""

    def judge(name, code, *options, as_text=False, encoding="utf-8", environment=None):
        path = tmp_path / name
        path.write_text(code, encoding=encoding)
        command = ["queenside", "test", "11538", "--seed=1", *options, *([] if as_text else ["--json"]), path]
        env = os.environ | (environment or {})
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=180, env=env)
        assert (done.stderr, os.listdir(tmp_path)) == ("", [name])
        if as_text:
            return done.stdout
        report = json.loads(done.stdout)
        assert (done.returncode, report["file"]) == (int(report["verdict"] != "accepted"), str(path))
        report["certain"] = [diagnosis["code"] for diagnosis in report["diagnoses"] if diagnosis["certain"]]
        return report

    return judge
