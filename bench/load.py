"""Overloads the service in each way that its promises must hold for. Run it with bench/load.

Arguments pick the rows whose names contain them all. The exit code is 1 after a wrong answer, a
lost request or a missed bound.
"""

import gzip
import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from http.client import HTTPConnection

import shapes
from clients import ask, deaf, post, repeating, stuck, timed
from harness import JSON, MIB, QUEENSIDE, TEXT, Batch, Server, batch, heading, require, row, serving, watching

FULL = 16 * MIB
# The process alone, and the process together with the kernel's send queues.
PROCESS_MIB, BOUND_MIB = 230, 256
HEALTH = Batch("/health", JSON, b"", b'{"status":"ok"}')
READY = replace(HEALTH, path="/ready")
ONE_CASE = batch("steps", JSON, 1)
ORDINARY = batch("steps", JSON, 5000)
Scenario = Callable[[Server], str]
Group = tuple[int, bytes]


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


def newcomers(server: Server, *batches: Batch) -> str:
    """Both probes, one case, 5,000 cases and `batches` must each be answered within a second."""
    slowest = max(timed(server.connect(), sent) for sent in (HEALTH, READY, ONE_CASE, ORDINARY, *batches))
    require(slowest < 1000, f"a newcomer waited {slowest:.0f} ms")
    return f"newcomers answered within {slowest:.0f} ms"


def beside(*groups: Group, also: tuple[Batch, ...] = (), after: float = 3) -> Scenario:
    """Newcomers, beside clients that sent some bytes and then neither send nor read."""

    def run(server: Server) -> str:
        with stuck(server, *groups):
            time.sleep(after)
            return newcomers(server, *also)

    return run


def overlapping(first: Group, second: Group) -> Scenario:
    """Two groups that never read arrive in turn, twice."""

    def run(server: Server) -> str:
        with stuck(server, first):
            time.sleep(0.3)
            with stuck(server, second):
                time.sleep(2)
                with stuck(server, first, second):
                    time.sleep(4)
                    return f"a probe answered in {timed(server.connect(), HEALTH):.0f} ms"

    return run


def piling_up(*groups: Group) -> Scenario:
    """Each group arrives a moment after the last, and they all stay."""

    def run(server: Server) -> str:
        with ExitStack() as held:
            for group in groups:
                held.enter_context(stuck(server, group))
                time.sleep(0.2)
            time.sleep(4)
            return f"a probe answered in {timed(server.connect(), HEALTH):.0f} ms"

    return run


def idle_after_a_batch(then: Scenario) -> Scenario:
    def run(server: Server) -> str:
        connections = [server.connect() for _ in range(1000)]
        for connection in connections:
            timed(connection, ORDINARY)
        return then(server)

    return run


def reused(sent: Batch) -> Scenario:
    """The kernel grows the receive buffer of a connection that has been fast, and does not shrink it."""

    def run(server: Server) -> str:
        connections = [server.connect() for _ in range(150)]
        for connection in connections:
            timed(connection, sent)
        with ThreadPoolExecutor(len(connections)) as pool:
            answered = sum(pool.map(lambda connection: ask(connection, sent), connections))
        return f"{answered} answered, and the others got a 503"

    return run


def slow_uploads(server: Server) -> str:
    slow, quick = batch("steps", JSON, 4100), replace(ORDINARY, body=gzip.compress(ORDINARY.body))
    with ThreadPoolExecutor(100) as pool:
        uploads = [pool.submit(timed, server.connect(), slow, "slow") for _ in range(100)]
        time.sleep(8)
        taken = timed(server.connect(), quick, "gzip")
        seconds = max(upload.result() for upload in uploads) / 1000
    return f"a gzipped batch answered in {taken:.0f} ms; all uploads answered in {seconds:.0f} s"


def never_reading(request: bytes) -> Scenario:
    def run(server: Server) -> str:
        with stuck(server, (10, request)):
            time.sleep(1)
            queued = server.queues()[0]
            time.sleep(4)
            require(queued < 10 * 0.15 and server.queues()[0] == 0, f"{queued:.1f} MiB stayed in the kernel")
        return f"{queued * 1024:.0f} KiB in the kernel, and none after the timeout"

    return run


def departing(server: Server) -> str:
    """Each client costs the first piece of its answer, which is a twentieth of the whole."""
    before = server.cpu_seconds()
    for _ in range(10):
        timed(server.connect(), Batch("/steps/generate?count=100000", JSON, b"", b'[{"x1":'))
    ten_answers = server.cpu_seconds() - before
    for _ in range(400):
        deaf(server, b"GET /steps/generate?count=100000 HTTP/1.1\r\n\r\n").close()
    before = server.cpu_seconds()
    result = newcomers(server, batch("steps", JSON, 30_000))
    time.sleep(2)
    used = server.cpu_seconds() - before
    require(used < 3 * ten_answers, f"{used:.2f} s of CPU were used after the clients had left")
    return f"{used:.2f} s of CPU afterwards; {result}"


def latency(sent: Batch, coding: str = "", clients: int = 8) -> Scenario:
    """Small requests, one at a time, while other clients keep both cores busy."""

    def run(server: Server) -> str:
        with repeating(clients, server, lambda connection: ask(connection, sent, coding)):
            connection, times, deadline = server.connect(), [], time.monotonic() + 8
            while time.monotonic() < deadline:
                times += [timed(connection, HEALTH), timed(connection, ONE_CASE)]
                time.sleep(0.005)
        p99 = sorted(times)[len(times) * 99 // 100]
        require(p99 < 50, f"p99 was {p99:.0f} ms")
        return f"p99 of `/health` and one case {p99:.0f} ms"

    return run


def stopping(server: Server) -> str:
    """A refused connection loses nothing, because no request was sent on it."""
    answered, lost = [], []

    def request(connection: HTTPConnection) -> None:
        try:
            answered.append(ask(connection, ONE_CASE))
        except ConnectionRefusedError:
            connection.close()
            time.sleep(0.1)
        except OSError as error:
            connection.close()
            lost.append(error)

    with repeating(64, server, request):
        time.sleep(1)
        seconds = server.stop()
    require(all(answered) and not lost, f"requests were lost: {lost}")
    return f"{len(answered)} answered, none lost; stopped in {seconds:.1f} s"


def stopping_beside(*groups: Group) -> Scenario:
    def run(server: Server) -> str:
        with stuck(server, *groups):
            before = server.mebibytes("VmHWM")
            return f"{before:.0f} MiB before the signal; stopped in {server.stop():.1f} s"

    return run


def reading(pace: int, *crowds: Group) -> Scenario:
    """A client reads a long answer at `pace` bytes a second for 8 s, while the `crowds` arrive. It must get it all."""

    def run(server: Server) -> str:
        connection = server.connect()
        connection.request("GET", "/steps/generate?count=100000")
        response, answer, started = connection.getresponse(), b"", time.monotonic()

        def keep_arriving() -> None:
            with ExitStack() as held:
                while time.monotonic() < started + 7:
                    held.enter_context(stuck(server, *crowds))
                    time.sleep(2)

        with ThreadPoolExecutor(1) as pool:
            arrivals = pool.submit(keep_arriving)
            try:
                while (seconds := time.monotonic() - started) < 8:
                    answer += response.read(max(0, round(pace * (seconds + 0.05)) - len(answer)))
                    time.sleep(0.02)
                answer += response.read()
            except OSError as error:
                require(False, f"a steady reader was cut off: {error!r}")
            arrivals.result()
        require(len(json.loads(answer)) == 100_000, "a steady reader lost cases")
        return "the reader got its whole answer"

    return run


def sharing(clients: int, pause: float) -> Scenario:
    """Newcomers, beside keep-alive clients that never retry. Each pauses for about `pause` seconds."""

    def run(server: Server) -> str:
        rng, times = random.Random(clients), []

        def request(connection: HTTPConnection) -> None:
            try:
                times.append(timed(connection, ONE_CASE))
            except OSError as error:
                require(False, f"a request was lost: {error!r}")
            time.sleep(pause * rng.uniform(0.5, 1.5))

        with repeating(clients, server, request):
            time.sleep(4)
            result = newcomers(server)
            time.sleep(2)
        return f"{len(times)} answered within {max(times):.0f} ms, none lost; {result}"

    return run


def beside_steady_uploads(server: Server) -> str:
    """Every slot is making progress, and more uploads wait in line, so nobody gives way."""
    slow = batch("steps", JSON, 1500)
    with ThreadPoolExecutor(48) as pool:
        uploads = [pool.submit(timed, server.connect(), slow, "slow") for _ in range(48)]
        time.sleep(0.5)
        slowest = max(timed(server.connect(), probe) for probe in (HEALTH, READY))
        require(slowest < 1000, f"a probe waited {slowest:.0f} ms")
        seconds = max(upload.result() for upload in uploads) / 1000
    return f"probes answered within {slowest:.0f} ms; all uploads answered in {seconds:.0f} s"


def in_turn(*steps: Scenario) -> Scenario:
    """One server meets them all, so what the allocator keeps from one counts against the next."""
    return lambda server: [step(server) for step in steps][-1]


def check(output: bytes) -> Batch:
    return Batch("/attacks/check", shapes.FORM, shapes.form(b"2 2", output), b'{"verdict":"wrong_answer"')


@dataclass(frozen=True)
class Row:
    name: str
    scenario: Scenario
    flags: str = ""


def unread(shape: shapes.Shape, body: bytes) -> Group:
    return 40, post(shape.path, body, headers=f"Content-Type: {shape.content_type}")


def kept_tables() -> Iterator[Row]:
    for shape in (shapes.WIDEST_TABLE, shapes.LONGEST_TABLE, shapes.GROWING_TABLE):
        body = shape.body(FULL)
        yield Row(f"{shape.name}, 40 at once", crowd(Batch(shape.path, shape.content_type, body, b""), clients=40))
        yield Row(f"{shape.name}, 40 never read", beside(unread(shape, body)))


def mixes() -> Iterator[Row]:
    """The connections that hold the most beside the work that does, in both orders, on the most default threads."""
    padding = f"Content-Type: {TEXT}\r\nX-Pad: {'x' * 31_000}"
    connections = {
        "16 kB": post("/steps", b" " * 16_000, 16_384, padding),
        "200 kB": post("/steps", b" " * 200_000, FULL, padding),
    }

    def gzipped(path: str, content_type: str, body: bytes) -> Group:
        return 6, post(path, gzip.compress(body), headers=f"Content-Type: {content_type}\r\nContent-Encoding: gzip")

    widest, longest, growing = shapes.WIDEST_TABLE, shapes.LONGEST_TABLE, shapes.GROWING_TABLE
    works = {
        "the widest table": gzipped(widest.path, widest.content_type, widest.body(FULL)),
        "the longest table": gzipped(longest.path, longest.content_type, longest.body(FULL)),
        "a table that is too large as UTF-8": gzipped(
            growing.path, growing.content_type, growing.body(3 * FULL)[:FULL]
        ),
        "a check that does not decode": gzipped("/attacks/check", shapes.FORM, check(b"\x80" * (FULL - 200)).body),
    }
    # This table stays in memory, and leaves just enough of the budget for more work to start.
    held = 1, works["the longest table"][1]
    for name, work in works.items():
        for size, request in connections.items():
            stalled = 1014, request
            yield Row(
                f"Mix: 1,014 with 31 kB of headers stall after {size}, and six gzip {name} and never read",
                in_turn(piling_up(stalled, held, work), piling_up(held, work, stalled, work)),
                "--threads 8",
            )


def rows() -> list[Row]:
    compact = batch("attacks", JSON, 100_000)
    padded = replace(compact, body=compact.body.ljust(FULL))
    zipped = replace(compact, body=gzip.compress(padded.body))
    wide = replace(compact, body=compact.body.ljust(FULL // 2 - 1).decode().encode("utf-16"))
    bad_cases = json.dumps([{"id": f"{at:0100}", "m": "x" * 30, "n": 1} for at in range(100_000)]).encode()
    all_bad = Batch("/attacks/each", JSON, bad_cases, b'[{"id":"000')
    controls = Batch("/queen/each", TEXT, (b"\1" * 160 + b"\n") * 100_000, b'[{"error":')
    after_the_end = Batch("/attacks", TEXT, gzip.compress(b"2 2\n0 0\n" + b"1\n" * 262_000), b"12\n")
    looping = check(b"12\n" * 83_000)
    large = (batch("steps", JSON, 30_000),)

    tiny = b"1 1\n" * 100_000
    explained = (200, post("/attacks?explain=true", tiny))
    explained_5000 = (200, post("/attacks?explain=true", batch("attacks", TEXT, 5000).body))
    errors = (60, post("/attacks/each", b"1\n" * 100_000))
    widest, growing = shapes.WIDEST_TABLE, shapes.GROWING_TABLE
    tables = {
        "the widest table": unread(widest, widest.body(FULL)),
        "a table that triples as UTF-8": unread(growing, growing.body(FULL)),
        "a table that is too large as UTF-8": unread(growing, growing.body(3 * FULL)[:FULL]),
    }
    generated = b"GET /steps/generate?count=100000 HTTP/1.1\r\n\r\n"
    late_stalls = (100, post("/steps", b" " * (FULL - 1), FULL))
    half_gzip = gzip.compress(batch("steps", JSON, 60_000).body)
    half_gzips = (2, post("/steps", half_gzip[: len(half_gzip) // 2], len(half_gzip), "Content-Encoding: gzip"))
    half_head = b"GET /health HTTP/1.1\r\nX-Pad: " + b"x" * 32_000
    everything = beside(late_stalls, explained, (700, half_head))
    many, few = "--threads 64", "--max-connections 32"
    return [
        Row("200 full-size batches, compact", crowd(compact)),
        Row("200 padded to 16 MiB", crowd(padded)),
        Row("200 padded, chunked", crowd(padded, "chunked")),
        Row("200 padded, gzipped", crowd(zipped, "gzip")),
        Row("200 padded, in UTF-16", crowd(wide)),
        Row("40 checks of 16 MiB that does not decode", crowd(check(b"\x80" * (FULL - 200)), clients=40)),
        Row("40 `/each` batches of 100,000 bad cases with ids, on 64 threads", crowd(all_bad, clients=40), many),
        Row("Four `/each` batches of control characters, on 4 threads", crowd(controls, clients=4), "--threads 4"),
        *kept_tables(),
        Row("150 connections upload 16 MiB in turn, and then all at once", reused(padded)),
        Row("1,000 checks of 250 KB, on 64 threads", crowd(looping, clients=1000), many),
        Row("200 never read a full-size answer", beside((200, post("/attacks", tiny) * 8))),
        Row("200 never read an explained answer", beside(explained)),
        Row("200 never read 5,000 explained cases; 100,000 cases arrive", beside(explained_5000, also=(compact,))),
        Row("1,000 never read the errors for 1 KiB", beside((1000, post("/queen/each", b"1\n" * 512) * 4))),
        Row("200 never read a generated batch", beside((200, generated * 4))),
        Row("60 never read 100,000 errors, on 64 threads", beside(errors), many),
        *(
            Row(f"The same, beside 40 that send {name}", overlapping(group, errors), many)
            for name, group in tables.items()
        ),
        Row("10 never read, with `--send-timeout 2`", never_reading(explained[1]), "--send-timeout 2"),
        Row(
            "10 never read an answer that the kernel holds whole",
            never_reading(post("/attacks", b"2 2\n" * 20_000)),
            "--send-timeout 2",
        ),
        Row("100 uploads stall at the first byte", beside((100, post("/steps", b" ", FULL)))),
        Row("100 uploads stall at the last byte; 30,000 cases arrive", beside(late_stalls, also=large)),
        Row("Two gzip uploads stall half-way; 30,000 cases arrive", beside(half_gzips, also=large)),
        Row("100 chunked uploads of 187 KB at 20 KB/s", slow_uploads),
        Row(
            "1,500 idle connections, with a soft limit of 1,024 files",
            beside((1500, b"GET /health HTTP/1.1\r\n\r\n"), after=0),
        ),
        Row("1,500 half-sent heads", beside((1500, half_head), after=0)),
        Row("1,500 half-sent bodies", beside((1500, post("/steps", b"1", 100)), after=0)),
        Row("1,500 heads with no body", beside((1500, post("/steps", b"", 100)), after=0)),
        Row("32 busy clients fill 32 slots", sharing(32, 0.1), few),
        Row("64 busy clients share 32 slots", sharing(64, 0.1), few),
        Row("64 clients that never pause share 32 slots", sharing(64, 0), few),
        Row("44 clients that pause for 0.4 s share 32 slots", sharing(44, 0.4), few),
        Row("48 steady uploads share 32 slots", beside_steady_uploads, few),
        Row("1,000 connections idle after 5,000 cases each", idle_after_a_batch(newcomers)),
        Row("Late stalls, unread answers and 700 half-sent heads", everything),
        Row("The same, beside the 1,000 idle connections", idle_after_a_batch(everything)),
        Row("The same, straight after compact and UTF-16 crowds", in_turn(crowd(compact), crowd(wide), everything)),
        Row("400 ask for 100,000 generated cases and leave", departing),
        Row("64 clients, 5,000 cases each", ordinary(batch("attacks", JSON, 5000))),
        Row("64 clients, 5,000 cases each, chunked", ordinary(ORDINARY, "chunked")),
        Row("Both cores busy with full-size batches", latency(compact)),
        Row("Both cores busy with gzipped ones", latency(zipped, "gzip")),
        Row("32 clients send 549 bytes that unpack to 262,000 lines", latency(after_the_end, "gzip", clients=32)),
        Row("100 clients check 250 KB of looping output", latency(looping, clients=100)),
        *mixes(),
        *(
            Row(
                f"A reader at {pace} kB/s has the only slot",
                reading(pace * 1000, (1, generated)),
                "--max-connections 1",
            )
            for pace in (1, 20, 100)
        ),
        Row("A reader at 100 kB/s, while memory runs out", reading(100_000, explained)),
        *(Row(f"SIGTERM beside 64 busy clients, {number} of 10", stopping) for number in range(1, 11)),
        Row(
            "SIGTERM beside 5,000 that sent 60 kB of 100", stopping_beside((5000, post("/steps", b" " * 60_000, 10**5)))
        ),
    ]


def main() -> None:
    too_large = []
    heading("Load", "Process MiB", "Send queues MiB", "Receive queues MiB", "Result")
    for load in rows():
        if all(word in load.name for word in sys.argv[1:]):
            with (
                serving(["prlimit", "--nofile=1024:", QUEENSIDE, *load.flags.split()]) as server,
                watching(server) as peak,
            ):
                result = load.scenario(server)
            if peak.process >= PROCESS_MIB or peak.process + peak.send_queues >= BOUND_MIB:
                too_large.append(load.name)
            row(load.name, f"{peak.process:.0f}", f"{peak.send_queues:.0f}", f"{peak.receive_queues:.0f}", result)
    shapes.measure(sys.argv[1:])
    require(not too_large, f"these take too much memory: {too_large}")


if __name__ == "__main__":
    main()
