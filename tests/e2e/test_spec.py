import os
import shutil
import sys

import yaml
from conftest import HERE, ROOT, run

SPEC = ROOT / "openapi.yaml"
OPERATIONS = sorted(
    operation["operationId"]
    for path in yaml.safe_load(SPEC.read_text())["paths"].values()
    for operation in path.values()
)


def test_schemathesis_finds_nothing(service, tmp_path):
    settings = ["--config-file", HERE / "schemathesis.toml"]
    options = ["--url", service, "--checks=all", "--seed=1", "--max-examples=100"]
    hooks = os.environ | {"SCHEMATHESIS_HOOKS": str(HERE / "schemathesis_hooks.py")}
    report = run("schemathesis", *settings, "run", SPEC, *options, cwd=tmp_path, env=hooks)
    assert f"Tested: {len(OPERATIONS)}" in report


def test_a_generated_python_client_calls_every_operation(service, tmp_path):
    run("openapi-generator-cli", "generate", "-i", SPEC, "-g", "python", "-o", tmp_path, "--package-name", "queenside")
    called = run(sys.executable, HERE / "clients/client.py", service, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert sorted(called.split()) == OPERATIONS


def test_a_generated_typescript_client_calls_every_operation(service, tmp_path):
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    shutil.copy(HERE / "clients/client.mts", tmp_path)
    run("openapi-typescript", SPEC, "-o", tmp_path / "queenside.d.mts")
    run("tsc", "--strict", "--target", "es2022", "--module", "nodenext", "client.mts", cwd=tmp_path)
    called = run("node", "client.mjs", service, cwd=tmp_path)
    assert sorted(called.split()) == sorted(yaml.safe_load(SPEC.read_text())["paths"])
