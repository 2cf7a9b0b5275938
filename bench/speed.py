"""Times the service beside the baselines, and prints medians and ratios. Run it with bench/run."""

import argparse
import os
import subprocess
import time
from contextlib import ExitStack
from itertools import product
from statistics import median

from harness import HOST, JSON, QUEENSIDE, ROOT, TEXT, Batch, Server, batch, heading, require, row, serving

WORK = ROOT / "target/bench"
BASELINES = str(WORK / "release/baselines")
ON_SERVER_CORE, ON_CLIENT_CORE = (["taskset", "-c", str(core)] for core in sorted(os.sched_getaffinity(0))[:2])
CONNECTIONS = 8
Rates = dict[str, float]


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


def compare(problem: str, count: int, rounds: int) -> Rates:
    """Each server's median rate. A round tries them all, so that drift falls on all alike."""
    json, text = batch(problem, JSON, count), batch(problem, TEXT, count)
    seconds = 1 if count <= 5000 else 3
    contenders = {
        "axum": ([BASELINES, "axum"], json),
        "actix": ([BASELINES, "actix"], json),
        "JSON": ([QUEENSIDE], json),
        "JSON floor": ([BASELINES, f"floor={len(json.answer)}"], json),
        "text": ([QUEENSIDE], text),
        "text floor": ([BASELINES, f"floor={len(text.answer)}"], text),
    }
    with ExitStack() as running:
        servers = {}
        for name, (command, sent) in contenders.items():
            server = running.enter_context(serving([*ON_SERVER_CORE, *command]))
            expected = b" " * len(sent.answer) if "floor" in name else sent.answer
            require(server.post(sent) == expected, f"{name} gave a wrong answer to {count} {problem} cases")
            servers[name] = (server, sent)
        rates = [{name: wrk(server, sent, seconds) for name, (server, sent) in servers.items()} for _ in range(rounds)]
    return {name: median(rate[name] for rate in rates) for name in contenders}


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

    times = [(timed(str(WORK / "steps")), timed(QUEENSIDE, "solve", "steps")) for _ in range(3 * rounds)]
    return median(c for c, _ in times), median(ours for _, ours in times)


def start() -> tuple[float, float]:
    """The milliseconds from starting the service to its first answer, and its resident MiB then."""
    one, started = batch("steps", JSON, 1), time.perf_counter()
    with serving([QUEENSIDE]) as server:
        require(server.post(one) == one.answer, "the first answer was wrong")
        return (time.perf_counter() - started) * 1000, server.mebibytes("VmRSS")


def targets(steps: dict[int, Rates], rounds: int) -> None:
    def ratio(count: int, ours: str, theirs: str) -> float:
        return steps[count][ours] / steps[count][theirs]

    def growth(name: str) -> float:
        return steps[5000][name] / (10 * steps[50_000][name])

    c, ours = command_line(rounds)
    starts = [start() for _ in range(3 * rounds)]
    heading("Measure, on steps", "Target", "Measured", "")
    for measure, sign, target, measured, unit in [
        ("JSON, 5,000 cases, against stock axum", "≥", 1.7, ratio(5000, "JSON", "axum"), "×"),
        ("JSON, 5,000 cases, against actix-web", "≥", 1, ratio(5000, "JSON", "actix"), "×"),
        ("Judge text, 5,000 cases, against stock axum's JSON", "≥", 4, ratio(5000, "text", "axum"), "×"),
        ("One case, against stock axum", "≥", 0.6, ratio(1, "JSON", "axum"), "×"),
        ("Time a case at 50,000 cases against 5,000, JSON", "≤", 1.3, growth("JSON"), "×"),
        ("Time a case at 50,000 cases against 5,000, text", "≤", 1.3, growth("text"), "×"),
        (f"A million cases on the command line ({ours:.0f} ms), against C ({c:.0f} ms)", "≥", 3, c / ours, "×"),
        ("Idle memory", "≤", 20, median(memory for _, memory in starts), " MiB"),
        ("Start to first answer", "≤", 50, median(taken for taken, _ in starts), " ms"),
    ]:
        met = measured >= target if sign == "≥" else measured <= target
        row(measure, f"{sign} {target}{unit}", f"{measured:.2f}{unit}", "met" if met else "**missed**")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--targets", action="store_true", help="only the batches that the targets need")
    options = parser.parse_args()
    problems = ["steps"] if options.targets else ["queen", "steps", "attacks"]
    counts = [1, 5000, 50_000] if options.targets else [1, 500, 5000, 50_000, 100_000]

    steps = {}
    heading("Batch", "axum", "actix-web", "JSON", "× axum", "× actix", "Floor", "Text", "× axum", "Floor")
    for problem, count in product(problems, counts):
        if count == 50_000 and problem != "steps":
            continue
        rates = compare(problem, count, options.rounds)
        if problem == "steps":
            steps[count] = rates
        axum, actix, json, json_floor, text, text_floor = rates.values()
        figures = [axum, actix, json, f"{json / axum:.2f}", f"{json / actix:.2f}", json_floor]
        figures += [text, f"{text / axum:.2f}", text_floor]
        row(f"{problem} {count:,}", *(cell if isinstance(cell, str) else f"{cell:,.0f}" for cell in figures))
    targets(steps, options.rounds)


if __name__ == "__main__":
    main()
