import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import requests
from conftest import HOST

TEXT = {"Content-Type": "text/plain"}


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
