"""Makes every one-token change to the programs in bench/programs, and checks what they print.

A slip is explained if it gets a certain diagnosis, or a `prints` for every kind with a wrong case.
Each `prints` is then evaluated here, apart from the service, on a second batch with another seed.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import QUEENSIDE, ROOT

TOKEN = re.compile(r'//.*|#.*|"(?:\\.|[^"])*"|\w+|[<>=!+-]=|&&|\|\||\+\+|--|\S')
# A token may become any other of its group.
GROUPS = [
    *("+ - *", "* /", "< <= >", "> >=", "== !=", "&& ||", "+= -= =", '"0" "1" "2"'),
    *("x1 y1", "x2 y2", "x1 x2", "y1 y2", "x y", "dx dy", "m n", "a b", "c d", "a c", "b d"),
]
FIELDS = {"queen": ["x1", "y1", "x2", "y2"], "steps": ["x1", "y1", "x2", "y2"], "attacks": ["m", "n"]}


def slips(source: str) -> Iterator[str]:
    """Lines that only declare or read variables are left alone."""
    for token in TOKEN.finditer(source):
        word, start = token.group(), source.rfind("\n", 0, token.start()) + 1
        if re.search(r"&$|long $|int $|^\s*(int|long long)[\w ,]*$", source[start : token.start()]):
            continue
        numbers = {str(int(word) + step) for step in (-1, 1)} if word.isdigit() else set()
        others = {other for group in GROUPS if word in group.split() for other in group.split()}
        for other in sorted((numbers | others) - {word}):
            yield source[: token.start()] + other + source[token.end() :]


def kind(problem: str, case: list[int]) -> str:
    if problem == "attacks":
        m, n = case
        return "single_line" if min(m, n) <= 1 else "square" if m == n else "wide" if m < n else "tall"
    dx, dy = case[2] - case[0], case[3] - case[1]
    if problem == "steps":
        kinds = {"same_circle": dx == dy == 0, "same_diagonal": dx + dy == 0, "next_diagonal": dx + dy == 1}
        return next((code for code, fits in kinds.items() if fits), "later_diagonal")
    kinds = {"same_square": dx == dy == 0, "same_line": dx == 0, "same_column": dy == 0}
    kinds |= {"falling_diagonal": dx == dy, "rising_diagonal": dx == -dy}
    return next((code for code, fits in kinds.items() if fits), "two_moves")


def output(command: list[str], stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False).stdout


def run(program: Path, batch: str) -> str:
    """What a program prints within a second and 100 kB. A slip can make it loop for ever."""
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100_000, 100_000))
    with program.with_suffix(".txt").open("w+") as printed:
        subprocess.run(["timeout", "1", program], input=batch.encode(), stdout=printed, preexec_fn=limit, check=False)
        return Path(printed.name).read_text()


def is_contradicted(problem: str, code: str, prints: str, batch: str, rows: list[tuple[str, str]]) -> bool:
    formula = compile(re.sub(r"\b\d+", r"Fraction(\g<0>)", prints), "prints", "eval")
    cases = [list(map(int, line.split())) for line in batch.splitlines()[problem == "steps" :]]
    for case, (right, printed) in zip(cases, rows, strict=False):
        values = dict(zip([*FIELDS[problem], "answer"], [*case, int(right.split()[-1])], strict=True))
        if kind(problem, case) == code and eval(formula, {"Fraction": Fraction}, values) != int(printed.split()[-1]):
            return True
    return False


def measure(binary: str, problem: str, batches: list[str], source: str) -> Counter[str]:
    with TemporaryDirectory() as folder:
        program, cases = Path(folder, "a.out"), Path(folder, "cases")
        compiler = ["gcc", "-O1", "-w", "-fwrapv", "-xc", "-", "-o", str(program)]
        if subprocess.run(compiler, input=source.encode(), capture_output=True, check=False).returncode:
            return Counter()
        cases.write_text(batches[0])
        report = json.loads(output([binary, "check", problem, str(cases), "--json"], run(program, batches[0])))
        if report["verdict"] == "accepted":
            return Counter(accepted=1)
        wrong = [kind for kind in report["kinds"] if kind["wrong"]]
        formulas = [(kind["code"], kind["prints"]) for kind in wrong if "prints" in kind]
        right = output([binary, "solve", problem], batches[1]).splitlines()
        rows = list(zip(right, run(program, batches[1]).splitlines(), strict=False)) if formulas else []
    # Lines that cannot be paired by position neither confirm nor contradict a formula.
    tested = formulas if len(rows) == len(right) else []
    diagnosed = any(diagnosis["certain"] for diagnosis in report["diagnoses"])
    return Counter(
        wrong=1,
        diagnosed=diagnosed,
        explained=diagnosed or 0 < len(formulas) == len(wrong),
        formulas=len(tested),
        contradicted=sum(is_contradicted(problem, code, prints, batches[1], rows) for code, prints in tested),
    )


def row(name: str, tally: Counter[str]) -> str:
    shares = [f"{tally[key] / tally['wrong']:.0%}" for key in ("diagnosed", "explained")]
    return f"| {name} | {tally['wrong']} | {' | '.join(shares)} | {tally['contradicted']} of {tally['formulas']} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--max", default="20000", help="the bound on the values (default: %(default)s)")
    parser.add_argument("--binary", default=QUEENSIDE, help="the queenside to measure")
    parser.add_argument("programs", nargs="*", type=Path, help="right C programs, each named PROBLEM_*.c")
    args = parser.parse_args()
    print("| Program | Wrong slips | Diagnosed | Explained | Formulas contradicted |\n|---|---|---|---|---|")
    total: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for path in args.programs or sorted(ROOT.glob("bench/programs/*.c")):
            problem, source = path.name.split("_")[0], path.read_text()
            generate = [args.binary, "generate", problem, "--count=200", f"--max={args.max}"]
            check = partial(measure, args.binary, problem, [output([*generate, f"--seed={seed}"]) for seed in (1, 2)])
            if not check(source)["accepted"]:
                sys.exit(f"{path} is not a right program")
            tally = sum(pool.map(check, slips(source)), Counter[str]())
            total += tally
            print(row(f"`{path.name}`", tally), flush=True)
    print(row("All", total))
    return total["explained"] < 0.65 * total["wrong"] or total["contradicted"] > 0.01 * total["formulas"]


if __name__ == "__main__":
    sys.exit(main())
