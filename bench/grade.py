"""Times `queenside test` on 100 mixed submissions. Run it with bench/grade."""

import csv
import random
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import QUEENSIDE, ROOT, heading, require, row

C = (ROOT / "tests/e2e/programs/steps.c").read_text()
PYTHON = """
for k in range(int(input())):
    x1, y1, x2, y2 = map(int, input().split())
    print(f"Case {k + 1}:", (x2 + y2) * (x2 + y2 + 1) // 2 + x2 - (x1 + y1) * (x1 + y1 + 1) // 2 - x1)
"""
# How many students hand in each program.
PROGRAMS = [
    (30, "c", C),
    (15, "cpp", "#include <iostream>\n" + C),
    (20, "py", PYTHON),
    (15, "c", "#define int32_overflow 1\n" + C),
    (7, "c", "#define case_label 2\n" + C),
    (6, "py", PYTHON.replace("+ x2 -", "+ y2 -")),
    (5, "c", C.replace(";", "", 2)),
    (1, "py", PYTHON + "    sum(range(x2 * y2))\n"),
    (1, "py", "import time\ntime.sleep(1000)"),
]


def grade(folder: str, jobs: int) -> tuple[float, list[tuple[str, str, str]]]:
    command = [QUEENSIDE, "test", "steps", folder, "--seed=1", "--time-limit=1", "--csv", f"--jobs={jobs}"]
    started = time.monotonic()
    sheet = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    return time.monotonic() - started, [(it["student"], it["verdict"], it["score"]) for it in csv.DictReader(sheet)]


def main() -> None:
    programs = [(extension, code) for count, extension, code in PROGRAMS for _ in range(count)]
    random.Random(1).shuffle(programs)
    with TemporaryDirectory() as folder:
        for number, (extension, code) in enumerate(programs):
            Path(folder, f"{number:03}.{extension}").write_text(code)
        (alone, expected), (together, sheet) = grade(folder, 1), grade(folder, 2)
    require(len(sheet) == len(programs) and sheet == expected, "the two sheets differ")
    heading("One job", "Two jobs", "Ratio")
    row(f"{alone:.0f} s", f"{together:.0f} s", f"{together / alone:.2f}")


if __name__ == "__main__":
    main()
