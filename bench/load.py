"""Overloads the service in each way that its memory bound must hold for. Run it with bench/load.

An argument picks the scenarios whose names contain it. A wrong answer, a reset or a missed bound
makes the exit code 1.
"""

import gzip
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from http.client import HTTPConnection

from harness import HOST, JSON, QUEENSIDE, TEXT, Batch, Server, batch, heading, require, row, serving

MIB = 1 << 20
FULL = 16 * MIB
BOUND_MIB = 256
Scenario = Callable[[Server], str]


def ask(connection: HTTPConnection, sent: Batch, coding: str = "") -> bool:
    """True for the right answer and False for a proper 503. Anything else ends the run."""
    headers = {"Content-Type": sent.content_type} | ({"Content-Encoding": "gzip"} if coding == "gzip" else {})
    chunks = (sent.body[at : at + 65536] for at in range(0, len(sent.body), 65536))
    method = "POST" if sent.body else "GET"
    connection.request(method, sent.path, chunks if coding == "chunked" else sent.body, headers)
    response = connection.getresponse()
    answer = response.read()
    if response.status == 503 and response.getheader("Retry-After") == "1":
        return False
    require(response.status == 200 and answer.startswith(sent.answer), f"{response.status} {answer[:200]!r}")
    return True


def crowd(sent: Batch, coding: str = "", clients: int = 200) -> Scenario:
    """Many clients at once, each of which retries until it has its answer."""

    def run(server: Server) -> str:
        def client(_: int) -> int:
            for refusals in range(120):
                if ask(server.connect(), sent, coding):
                    return refusals
                time.sleep(1)
            raise SystemExit("failed: a client was refused 120 times")

        started = time.monotonic()
        with ThreadPoolExecutor(clients) as pool:
            refusals = sum(pool.map(client, range(clients)))
        return f"all answered in {time.monotonic() - started:.0f} s, after {refusals} 503s"

    return run


def ordinary(sent: Batch, coding: str = "") -> Scenario:
    def run(server: Server) -> str:
        def client(_: int) -> int:
            connection = server.connect()
            return sum(ask(connection, sent, coding) for _ in range(50))

        with ThreadPoolExecutor(64) as pool:
            answered = sum(pool.map(client, range(64)))
        require(answered == 64 * 50, "ordinary load was shed")
        return f"{answered} answered, none shed"

    return run


def timed(connection: HTTPConnection, sent: Batch) -> float:
    started = time.perf_counter()
    require(ask(connection, sent), f"{sent.path} was shed")
    return (time.perf_counter() - started) * 1000


def stuck(*groups: tuple[int, bytes]) -> Scenario:
    """Clients that send these bytes and then neither send nor read, and a fresh batch beside them."""

    def run(server: Server) -> str:
        def client(request: bytes) -> socket.socket:
            connection = socket.socket()
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.settimeout(20)
            connection.connect((HOST, server.port))
            with suppress(TimeoutError):
                connection.sendall(request)
            return connection

        with ExitStack() as held, ThreadPoolExecutor(200) as pool:
            for count, request in groups:
                for connection in pool.map(client, [request] * count):
                    held.enter_context(connection)
            time.sleep(3)
            fresh = max(timed(server.connect(), sent) for sent in (ORDINARY, HEALTH))
        return f"a fresh 5,000-case batch answered in {fresh:.0f} ms"

    return run


def latency(sent: Batch, coding: str = "") -> Scenario:
    """Small requests, one at a time, while eight clients keep both cores busy."""

    def run(server: Server) -> str:
        deadline = time.monotonic() + 8

        def client() -> None:
            connection = server.connect()
            while time.monotonic() < deadline:
                ask(connection, sent, coding)

        with ThreadPoolExecutor(8) as pool:
            clients = [pool.submit(client) for _ in range(8)]
            connection, times = server.connect(), []
            while time.monotonic() < deadline:
                times += [timed(connection, HEALTH), timed(connection, ONE_CASE)]
                time.sleep(0.005)
        for finished in clients:
            finished.result()
        p99 = sorted(times)[len(times) * 99 // 100]
        require(p99 < 50, f"p99 was {p99:.0f} ms")
        return f"p99 of `/health` and one case {p99:.0f} ms"

    return run


def in_turn(*steps: Scenario) -> Scenario:
    """One server meets them all, so what the allocator keeps from one counts against the next."""
    return lambda server: [step(server) for step in steps][-1]


def post(path: str, length: int, body: bytes) -> bytes:
    return f"POST {path} HTTP/1.1\r\nContent-Type: {TEXT}\r\nContent-Length: {length}\r\n\r\n".encode() + body


def check(output: bytes) -> Batch:
    parts = [(b"input", b"2 2"), (b"output", output)]
    body = b"".join(b'--b\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n' % part for part in parts)
    return Batch("/attacks/check", "multipart/form-data; boundary=b", body + b"--b--", b'{"verdict":"wrong_answer"')


HEALTH = Batch("/health", JSON, b"", b'{"status":"ok"}')
ONE_CASE = batch("steps", JSON, 1)
ORDINARY = batch("steps", JSON, 5000)


def scenarios() -> dict[str, Scenario]:
    compact = batch("attacks", JSON, 100_000)
    padded = replace(compact, body=compact.body.ljust(FULL))
    zipped = replace(compact, body=gzip.compress(padded.body))
    wide = replace(compact, body=compact.body.ljust(FULL // 2 - 1).decode().encode("utf-16"))
    tiny = b"1 1\n" * 100_000
    explained = (200, post("/attacks?explain=true", len(tiny), tiny))
    late_stalls = (100, post("/steps", FULL, b" " * (FULL - 1)))
    half_heads = b"GET /health HTTP/1.1\r\nX-Pad: " + b"x" * 32_000
    everything = stuck(late_stalls, explained, (700, half_heads))
    return {
        "200 full-size batches, compact": crowd(compact),
        "200 padded to 16 MiB": crowd(padded),
        "200 padded, chunked": crowd(padded, "chunked"),
        "200 padded, gzipped": crowd(zipped, "gzip"),
        "200 padded, in UTF-16": crowd(wide),
        "40 checks of 16 MiB that does not decode": crowd(check(b"\x80" * (FULL - 200)), clients=40),
        "200 never read a full-size answer": stuck((200, post("/attacks", len(tiny), tiny) * 8)),
        "200 never read an explained answer": stuck(explained),
        "200 never read a generated batch": stuck((200, b"GET /steps/generate?count=100000 HTTP/1.1\r\n\r\n" * 4)),
        "100 uploads stall at the first byte": stuck((100, post("/steps", FULL, b" "))),
        "100 uploads stall at the last byte": stuck(late_stalls),
        "1,000 half-sent heads": stuck((1000, half_heads)),
        "Late stalls, unread answers and 700 half-sent heads": everything,
        "The same, straight after compact and UTF-16 crowds": in_turn(crowd(compact), crowd(wide), everything),
        "64 clients, 5,000 cases each": ordinary(batch("attacks", JSON, 5000)),
        "64 clients, 5,000 cases each, chunked": ordinary(ORDINARY, "chunked"),
        "Both cores busy with full-size batches": latency(compact),
        "Both cores busy with gzipped ones": latency(zipped, "gzip"),
    }


def main() -> None:
    peaks = []
    heading("Load", "Peak MiB", "Result")
    for name, scenario in scenarios().items():
        if all(word in name for word in sys.argv[1:]):
            with serving([QUEENSIDE]) as server:
                result = scenario(server)
                peaks.append(server.mebibytes("VmHWM"))
            row(name, f"{peaks[-1]:.0f}", result)
    require(max(peaks) < BOUND_MIB, f"a peak is over {BOUND_MIB} MiB")


if __name__ == "__main__":
    main()
