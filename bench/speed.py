"""Times the service beside the baselines, and prints medians and ratios. Run it with bench/run."""

import argparse
import os
import subprocess
import time
from contextlib import ExitStack
from statistics import median

from harness import HOST, JSON, QUEENSIDE, ROOT, TEXT, Batch, Server, batch, heading, require, row, serving

WORK = ROOT / "target/bench"
BASELINES = str(WORK / "release/examples/baselines")
ON_SERVER_CORE, ON_CLIENT_CORE = (["taskset", "-c", str(core)] for core in sorted(os.sched_getaffinity(0))[:2])
CONNECTIONS = 8
# A batch's size and a server's name.
Entry = tuple[int, str]
Rounds = list[dict[Entry, float]]


def wrk(server: Server, sent: Batch, seconds: int) -> float:
    """Responses a second."""
    (WORK / "body").write_bytes(sent.body)
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "--timeout=30", "-s", str(ROOT / "bench/post.lua")]
    target = [f"http://{HOST}:{server.port}{sent.path}", "--", str(WORK / "body"), sent.content_type]
    report = subprocess.check_output([*ON_CLIENT_CORE, "wrk", *options, *target], text=True)
    responses, errors, microseconds = map(int, report.splitlines()[-1].split())
    require(errors == 0 and responses > 0, report)
    # The server's core must be idle again before the next one is timed.
    server.post(sent)
    return responses / microseconds * 1e6


def contenders(problem: str, count: int) -> dict[str, tuple[list[str], Batch]]:
    json, text = batch(problem, JSON, count), batch(problem, TEXT, count)
    return {
        "actix": ([BASELINES, "actix"], json),
        "JSON": ([QUEENSIDE], json),
        "axum": ([BASELINES, "axum"], json),
        "text": ([QUEENSIDE], text),
        "JSON floor": ([BASELINES, f"floor={len(json.answer)}"], json),
        "text floor": ([BASELINES, f"floor={len(text.answer)}"], text),
    }


def measure(problem: str, counts: list[int], rounds: int) -> Rounds:
    """A round times every server on every batch, so that drift falls on all alike."""
    with ExitStack() as running:
        trials = {}
        for count in counts:
            for name, (command, sent) in contenders(problem, count).items():
                server = running.enter_context(serving([*ON_SERVER_CORE, *command]))
                expected = b" " * len(sent.answer) if "floor" in name else sent.answer
                require(server.post(sent) == expected, f"{name} gave a wrong answer to {count} {problem} cases")
                trials[count, name] = (server, sent, 1 if count <= 5000 else 2)
        return [{entry: wrk(*trial) for entry, trial in trials.items()} for _ in range(rounds)]


def ratio(rounds: Rounds, ours: Entry, theirs: Entry) -> float:
    """Taken within each round, since a shared machine's speed changes from one to the next."""
    return median(rates[ours] / rates[theirs] for rates in rounds)


def figures(rounds: Rounds, count: int) -> list[str]:
    def rate(name: str) -> str:
        return f"{median(rates[count, name] for rates in rounds):,.0f}"

    def times(ours: str, theirs: str) -> str:
        return f"{ratio(rounds, (count, ours), (count, theirs)):.2f}"

    json = [rate("JSON"), times("JSON", "axum"), times("JSON", "actix"), rate("JSON floor")]
    return [rate("axum"), rate("actix"), *json, rate("text"), times("text", "axum"), rate("text floor")]


def command_line(rounds: int) -> tuple[float, float]:
    """The median milliseconds that C and Queenside take for a million cases, from a file to a file."""
    million = batch("steps", TEXT, 1_000_000)
    (WORK / "in.txt").write_bytes(million.body)

    def timed(*command: str) -> float:
        with open(WORK / "in.txt", "rb") as source, open(WORK / "out.txt", "wb") as sink:
            started = time.perf_counter()
            subprocess.run([*ON_SERVER_CORE, *command], stdin=source, stdout=sink, check=True)
            taken = time.perf_counter() - started
        require((WORK / "out.txt").read_bytes() == million.answer, f"{command} gave a wrong answer")
        return taken * 1000

    times = [(timed(str(WORK / "steps")), timed(QUEENSIDE, "solve", "steps")) for _ in range(rounds)]
    return median(c for c, _ in times), median(ours for _, ours in times)


def start() -> tuple[float, float]:
    """The milliseconds from starting the service to its first answer, and its resident MiB then."""
    one, started = batch("steps", JSON, 1), time.perf_counter()
    with serving([QUEENSIDE]) as server:
        require(server.post(one) == one.answer, "the first answer was wrong")
        return (time.perf_counter() - started) * 1000, server.mebibytes("VmRSS")


def targets(steps: Rounds) -> None:
    def against(count: int, ours: str, theirs: str) -> float:
        return ratio(steps, (count, ours), (count, theirs))

    def growth(name: str) -> float:
        return ratio(steps, (5000, name), (50_000, name)) / 10

    c, ours = command_line(len(steps))
    starts = [start() for _ in steps]
    heading("Measure, on steps", "Target", "Measured", "")
    for name, sign, target, measured, unit in [
        ("JSON, 5,000 cases, against stock axum", "≥", 1.7, against(5000, "JSON", "axum"), "×"),
        ("JSON, 5,000 cases, against actix-web", "≥", 1, against(5000, "JSON", "actix"), "×"),
        ("Judge text, 5,000 cases, against stock axum's JSON", "≥", 4, against(5000, "text", "axum"), "×"),
        ("One case, against stock axum", "≥", 0.6, against(1, "JSON", "axum"), "×"),
        ("Time a case at 50,000 cases against 5,000, JSON", "≤", 1.3, growth("JSON"), "×"),
        ("Time a case at 50,000 cases against 5,000, text", "≤", 1.3, growth("text"), "×"),
        (f"A million cases on the command line ({ours:.0f} ms), against C ({c:.0f} ms)", "≥", 3, c / ours, "×"),
        ("Idle memory", "≤", 20, median(memory for _, memory in starts), " MiB"),
        ("Start to first answer", "≤", 50, median(taken for taken, _ in starts), " ms"),
    ]:
        met = measured >= target if sign == "≥" else measured <= target
        row(name, f"{sign} {target}{unit}", f"{measured:.2f}{unit}", "met" if met else "**missed**")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="steps, which the targets rest on, has three times this")
    rounds = parser.parse_args().rounds
    counts = [1, 500, 5000, 100_000]
    steps = measure("steps", [1, 500, 5000, 50_000, 100_000], 3 * rounds)
    targets(steps)
    heading("Batch", "axum", "actix-web", "JSON", "× axum", "× actix", "Floor", "Text", "× axum", "Floor")
    for problem in ["queen", "steps", "attacks"]:
        measured = steps if problem == "steps" else measure(problem, counts, rounds)
        for count in counts:
            row(f"{problem} {count:,}", *figures(measured, count))


if __name__ == "__main__":
    main()
