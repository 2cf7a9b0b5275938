"""The programs of faulty.c, in Python. Usage: faulty.py PROBLEM FAULT."""

import sys
from itertools import product
from pathlib import Path

_, PROBLEM, FAULT = sys.argv
TEXT = Path("input.txt").read_text() if FAULT == "local_file" else sys.stdin.read()
LINES = [[int(word) for word in line.split()] for line in TEXT.splitlines()]


def queen():
    for x1, y1, x2, y2 in LINES[:-1]:
        dx, dy = abs(x1 - x2), abs(y1 - y2)
        if (any if FAULT == "and_for_or" else all)([dx == 0, dy == 0]):
            print(0)
        elif dx and dy:
            print(1 if dx == dy else 2)
        elif FAULT != "no_straight_branch":
            print(1)
        if FAULT == "returns_in_loop":
            return


def walk(here, goal):
    count = 0
    while here != goal or (FAULT == "steps_first" and count == 0):
        x, y = here
        here, count = (x + 1, y - 1) if y else (0, x + 1), count + 1
    return count


def steps():
    starts = [s * (s + 1) // 2 for s in range(100_001 if FAULT == "half_table" else 200_001)]
    count = 0
    for k in range(1, LINES[0][0] * (2 if FAULT == "loops_on" else 1) + 1):
        x1, y1, x2, y2 = LINES[k]
        if FAULT != "no_reset":
            count = 0
        walks = FAULT in ("walks", "steps_first")
        count += walk((x1, y1), (x2, y2)) if walks else starts[x2 + y2] + x2 - starts[x1 + y1] - x1
        if FAULT == "diagonal_twice" and x1 + y1 == x2 + y2 and x1 != x2:
            count += x1 + y1 + 1
        print(f"Case {k}: {-count if FAULT == 'orders_by_y' and y1 > y2 else count}")


def pairs(squares):
    return 2 if FAULT == "one_pair" and squares == 1 else squares * (squares - 1)


def attacks():
    for m, n in LINES[:-1]:
        a, b = sorted([m, n])
        if FAULT == "every_square":
            sum(1 for _ in product(range(m), range(n)))
        print(m * pairs(n) + n * pairs(m) + 2 * (b - a + 1) * pairs(a) + 4 * a * (a - 1) * (a - 2) // 3)


{"queen": queen, "steps": steps, "attacks": attacks}[PROBLEM]()
