"""Generates each client from the spec, compiles it, and runs its program from `clients`."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import requests
import yaml
from conftest import HERE, HOST, SPEC, free_port, replica, run

PATHS = set(yaml.safe_load(SPEC.read_text())["paths"])
JARS = ["jackson-annotations", "jackson-core", "jackson-databind", "jsr305", "geronimo-annotation-1.3-spec"]


@pytest.fixture
def service():
    """A replica for one test alone, so that its metrics show what one client called."""
    port = free_port()
    with replica(port):
        yield f"http://{HOST}:{port}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(HERE / "clients", tmp_path, dirs_exist_ok=True)
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    monkeypatch.chdir(tmp_path)


def answered(service):
    """The routes that have answered 200."""
    metrics = requests.get(f"{service}/metrics", timeout=20).text
    return set(re.findall(r'route="([^"]+)",status="200"', metrics))


def generate(language, *options):
    run("openapi-generator-cli", "generate", "-i", SPEC, "-g", language, "-o", "client", *options)


def run_typescript(name, service):
    options = {"strict": True, "target": "es2022", "module": "nodenext", "types": []}
    Path("tsconfig.json").write_text(json.dumps({"compilerOptions": options, "files": [f"{name}.mts"]}))
    run("tsc")
    run("node", f"{name}.mjs", service)


def test_the_python_client_calls_every_operation(service):
    generate("python", "--package-name", "queenside")
    run(sys.executable, "client.py", service, env=os.environ | {"PYTHONPATH": "client"})
    assert answered(service) == PATHS


def test_openapi_python_client_writes_modules_that_import_and_call_every_operation(service):
    run("openapi-python-client", "generate", "--path", SPEC)
    run(sys.executable, "httpx_client.py", service, env=os.environ | {"PYTHONPATH": "queenside-client"})
    assert answered(service) == PATHS


def test_the_java_client_calls_every_operation(service, tmp_path):
    generate("java", "--library", "native", "-p", "openApiNullable=false")
    # Debian lacks Jackson's module for dates. The API has no dates, so the client can do without it.
    package = tmp_path / "client/src/main/java/org/openapitools/client"
    for name in ["RFC3339InstantDeserializer.java", "RFC3339JavaTimeModule.java"]:
        (package / name).unlink()
    for source in [package / "ApiClient.java", package / "JSON.java"]:
        source.write_text(re.sub(r".*JavaTimeModule.*\n", "", source.read_text()))

    classes = ["--class-path", ":".join(["classes", *(f"/usr/share/java/{jar}.jar" for jar in JARS)])]
    run("javac", *classes, "-encoding", "UTF-8", "-d", "classes", *package.rglob("*.java"))
    run("javac", *classes, "-Xlint:all", "-Werror", "-d", "classes", "Client.java")
    run("java", *classes, "Client", service)
    assert answered(service) == PATHS


def test_the_go_client_calls_every_operation(service, tmp_path):
    generate("go", "--package-name", "queenside", "-p", "disallowAdditionalPropertiesIfNotPresent=false")
    (tmp_path / "client/program").mkdir()
    Path("main.go").rename("client/program/main.go")
    (tmp_path / "client/go.mod").write_text("module example.org/queenside\n\ngo 1.19\n")
    options = {"cwd": "client", "env": os.environ | {"GOPROXY": "off", "GOCACHE": str(tmp_path / "cache")}}
    assert run("gofmt", "-l", "program", **options) == ""
    run("go", "vet", "./program", **options)
    run("go", "run", "./program", service, **options)
    assert answered(service) == PATHS


def test_the_typescript_fetch_client_calls_every_operation(service):
    generate("typescript-fetch")
    run_typescript("typescript-fetch", service)
    assert answered(service) == PATHS


def test_the_openapi_typescript_client_calls_every_operation(service):
    run("openapi-typescript", SPEC, "-o", "queenside.d.mts")
    run_typescript("openapi-typescript", service)
    assert answered(service) == PATHS


def test_the_orval_client_calls_every_operation_that_answers_in_json(service, tmp_path):
    output = f'{{ target: "client.ts", client: "fetch", baseUrl: "{service}" }}'
    settings = f'export default {{ queenside: {{ input: "{SPEC}", output: {output} }} }};'
    (tmp_path / "orval.config.mjs").write_text(settings)
    run("orval")
    run_typescript("orval", service)
    assert answered(service) == PATHS - {"/metrics"}


def test_plain_fetch_solves_and_checks(service):
    run_typescript("fetch", service)
    assert answered(service) == {"/attacks", "/attacks/each", "/attacks/check"}
