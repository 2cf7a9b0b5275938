"""The shipped nginx configuration, in front of real replicas and of broken ones."""

import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

import jsonschema
import pytest
import requests
import yaml
from conftest import HOST, SPEC, nginx

TEXT = {"Content-Type": "text/plain"}
NEW_ID = "[0-9a-f]{32}"


def problem(response, status, code):
    """The response's problem document, which must fit the spec and agree with the headers."""
    assert (response.status_code, response.headers["Content-Type"]) == (status, "application/problem+json")
    document = response.json()
    components = yaml.safe_load(SPEC.read_text())["components"]
    jsonschema.validate(document, {"$ref": "#/components/schemas/ProblemDetails", "components": components})
    assert (document["status"], document["code"]) == (status, code)
    assert document["request_id"] == response.headers["X-Request-Id"]
    return document


@pytest.fixture
def dead_replica():
    """A socket that refuses connections until the test makes it listen, and never answers."""
    with socket.socket() as dead:
        dead.bind((HOST, 0))
        yield dead


def test_restarting_each_replica_in_turn_loses_no_request(gateway):
    done = Event()

    def client(side):
        session, expected = requests.Session(), f"{side * (side - 1)}\n" * 500
        for _ in range(20_000):
            response = session.post(f"{gateway.url}/attacks", f"1 {side}\n" * 500, headers=TEXT, timeout=20)
            assert (response.status_code, response.text) == (200, expected)
            if done.is_set():
                return
        raise AssertionError("the load ended before the restarts did")

    with ThreadPoolExecutor(8) as pool:
        clients = [pool.submit(client, side) for side in range(2, 10)]
        try:
            for port in gateway.ports * 3:
                time.sleep(0.5)
                gateway.restart(port)
            time.sleep(1)
        finally:
            done.set()
    for finished in clients:
        finished.result()
    for port in gateway.ports:
        assert 'route="/attacks",status="200"' in requests.get(f"http://{HOST}:{port}/metrics", timeout=20).text


def test_a_full_size_body_passes_and_its_answer_is_compressed(gateway):
    body = ("2 2\n" * 100_000).ljust(16 << 20)
    response = requests.post(f"{gateway.url}/attacks", body, headers=TEXT, timeout=60)
    assert (response.text, response.headers["Content-Encoding"]) == ("12\n" * 100_000, "gzip")
    too_large = requests.post(f"{gateway.url}/attacks", body + " ", headers=TEXT, timeout=60)
    assert too_large.json()["code"] == "body_too_large"


def test_json_lines_are_compressed(gateway):
    response = requests.post(f"{gateway.url}/queen", '{"x1":1,"y1":1,"x2":2,"y2":2}\n' * 5000, timeout=20)
    assert (response.text, response.headers["Content-Encoding"]) == ('{"moves":1}\n' * 5000, "gzip")


def test_a_table_is_compressed(gateway):
    table = "m,n\n" + "2,2\n" * 5000
    response = requests.post(f"{gateway.url}/attacks", table, headers={"Accept": "text/csv"}, timeout=20)
    assert (response.text.count("2,2,12"), response.headers["Content-Encoding"]) == (5000, "gzip")


def test_the_bare_prefix_is_redirected(gateway):
    response = requests.get(gateway.url, allow_redirects=False, timeout=20)
    assert (response.status_code, response.headers["Location"]) == (301, "/queenside/")


def test_metrics_and_other_paths_are_not_found(gateway):
    for url in [f"{gateway.url}/metrics", gateway.url.replace("queenside", "index.html")]:
        problem(requests.get(url, timeout=20), 404, "not_found")


def test_the_gateways_413_is_like_the_services(gateway):
    def refusal(body):
        response = requests.post(f"{gateway.url}/attacks", body, headers={"X-Request-Id": "big"}, timeout=60)
        assert "Retry-After" not in response.headers
        return problem(response, 413, "body_too_large")

    from_the_service = refusal(b" " * (17 << 20))
    for body in [b" " * (33 << 20), iter([b" " * (1 << 20)] * 33)]:
        from_the_gateway = refusal(body)
        assert "gateway" in from_the_gateway["detail"]
        assert from_the_gateway | {"detail": from_the_service["detail"]} == from_the_service


def test_an_upload_that_cannot_be_stored_is_a_500_problem(gateway, tmp_path):
    (tmp_path / "nginx-body").rmdir()
    problem(requests.post(f"{gateway.url}/attacks", "2 2\n" * 50_000, headers=TEXT, timeout=20), 500, "internal_error")


def test_silent_replicas_give_a_504_problem(dead_replica, tmp_path):
    dead_replica.listen()
    with nginx(tmp_path, [dead_replica.getsockname()[1]] * 2, ("read_timeout 60s", "read_timeout 100ms")) as url:
        response = requests.post(f"{url}/queen", "[]", timeout=20)
    assert problem(response, 504, "overloaded")["title"] == "Gateway Timeout"
    assert response.headers["Retry-After"] == "1"


@pytest.mark.parametrize(
    ("sent", "returned"),
    [
        (None, NEW_ID),
        ("order 7: $status {a}", r"order 7: \$status \{a\}"),
        ("x" * 128, "x{128}"),
        ("x" * 129, NEW_ID),
        ("caf\xe9", NEW_ID),
        ('a","status":"200', NEW_ID),
        ("a\\", NEW_ID),
    ],
)
def test_absent_replicas_give_a_502_problem_with_any_request_id(dead_replica, tmp_path, sent, returned):
    with nginx(tmp_path, [dead_replica.getsockname()[1]] * 2) as url:
        response = requests.post(f"{url}/queen", "[]", headers={"X-Request-Id": sent}, timeout=20)
    assert re.fullmatch(returned, problem(response, 502, "overloaded")["request_id"])
    assert response.headers["Retry-After"] == "1"


def test_the_service_gets_the_clients_request_id_unchanged(gateway):
    response = requests.post(f"{gateway.url}/queen", "[1]", headers={"X-Request-Id": 'a"b\\'}, timeout=20)
    assert problem(response, 422, "invalid_batch")["request_id"] == 'a"b\\'


@pytest.mark.parametrize("sent", [None, "x" * 129])
def test_a_retried_request_has_one_id(tmp_path, sent):
    ids = []

    class Overloaded(BaseHTTPRequestHandler):
        def do_POST(self):
            ids.append(self.headers["X-Request-Id"])
            self.send_error(503)

    with HTTPServer((HOST, 0), Overloaded) as replica, nginx(tmp_path, [replica.server_port] * 2) as url:
        Thread(target=replica.serve_forever, daemon=True).start()
        response = requests.post(f"{url}/queen", headers={"X-Request-Id": sent}, timeout=20)
        replica.shutdown()
    first, second = ids
    assert (response.status_code, second) == (503, first)
    assert re.fullmatch(NEW_ID, first)
