"""A report says what its own runs show, and a score follows the values alone."""

import json
import subprocess

import pytest
from right_programs import PLAIN, PYTHON, changed

STEPS = r"""#include <stdio.h>
typedef long long number;
number position(number x, number y) {
    return (x + y) * (x + y + 1) / 2 + x;
}
int main(void) {
    int cases, x1, y1, x2, y2;
    scanf("%d", &cases);
    for (int k = 1; k <= cases; k++) {
        scanf("%d %d %d %d", &x1, &y1, &x2, &y2);
        long long steps = position(x2, y2) - position(x1, y1);
        printf("Case %d: %lld\n", k, steps);
    }
    return 0;
}
"""
NARROW = changed(STEPS, "typedef long long", "typedef int")
SLOW = changed(
    STEPS, "printf(", "fflush(stdout); for (volatile long long at = 0; at < steps / 1000 * 10000; at++); printf("
)
SAME_DIAGONAL = "steps += x1 + y1 == x2 + y2 && x1 != x2; printf("
NO_JAVA_MAIN = "has no `public static void main(String[] args)`"
QUEEN_CONSTANT = "import sys\nfor line in sys.stdin.readlines()[:-1]: print({})"


@pytest.fixture
def tested(tmp_path):
    def test(problem, name, code, *options, as_text=False):
        (tmp_path / name).write_text(code)
        command = ["queenside", "test", problem, name, "--seed=1", *options, *([] if as_text else ["--json"])]
        out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, timeout=180).stdout
        return out if as_text else json.loads(out)

    return test


def codes(report):
    return [found["code"] for found in report["diagnoses"]]


def test_cases_that_a_slow_program_did_not_reach_are_counted_nowhere(tested):
    report = tested(
        "steps", "a.c", changed(STEPS, "printf(", "fflush(stdout); while (x2 == 70000); printf("), "--time-limit=0.3"
    )
    assert (report["verdict"], report["passed"], report["wrong"]) == ("time_limit_exceeded", 12, 0)
    assert report["note"].startswith("The program stopped during case 13.")
    assert sum(kind["cases"] for kind in report["kinds"]) == 12
    assert "missing_answers" not in codes(report)


@pytest.mark.parametrize(
    ("reading", "has_read"), [("import sys; sys.stdin.read()", True), ("open('/dev/stdin').read()", True), ("", False)]
)
def test_only_a_program_that_did_not_read_is_told_to(tested, reading, has_read):
    report = tested("attacks", "a.py", f"{reading}\nprint(12)")
    assert codes(report) == ["ignores_input"]
    assert ("reads its input" in report["feedback"], "standard input" in report["feedback"]) == (has_read, not has_read)


def test_an_output_that_went_to_a_file_is_named(tested):
    report = tested("attacks", "a.c", changed(PLAIN, "int m, n;", 'int m, n; freopen("result.txt", "w", stdout);'))
    assert (codes(report), "created the file `result.txt`" in report["feedback"]) == (["no_output"], True)


def test_empty_lines_for_ever_are_an_endless_output(tested):
    assert codes(tested("attacks", "a.c", 'int main() { for (;;) puts(""); }')) == ["endless_output"]


def test_two_faults_each_have_their_own_input(tested):
    code = changed(NARROW, "printf(", SAME_DIAGONAL)
    report = tested("steps", "a.c", code)
    [overflow] = report["source_faults"]
    x2, y2 = map(int, overflow["input"].split()[-2:])
    assert (overflow["line"], x2 + y2, report["smallest"]["input"]) == (4, 46341, "1\n0 1 1 0\n")
    assert "There are two faults." in tested("steps", "a.c", code, as_text=True)


@pytest.mark.parametrize("seed", range(5))
def test_an_overflow_alone_is_one_fault(tested, seed):
    for problem, code in [
        ("steps", NARROW),
        ("attacks", changed(PLAIN, "(long long a, long long b)", "(int a, int b)")),
    ]:
        command = [problem, "a.c", code]
        assert "two faults" not in tested(*command, f"--count={50 + 100 * seed}", as_text=True)


def test_a_reversed_subtraction_is_a_wrong_sign(tested):
    code = changed(STEPS, "position(x2, y2) - position(x1, y1)", "position(x1, y1) - position(x2, y2)")
    assert codes(tested("steps", "a.c", code)) == ["wrong_sign"]


def test_a_warning_about_reading_comes_before_the_fault_that_follows_from_it(tested):
    code = changed(PLAIN, "int m, n;", "long long m = 1LL << 61, n = m;").replace('"%d %d"', '"%I64d %I64d"')
    first, *others = tested("attacks", "a.c", code, "--search-time=0")["source_faults"]
    assert (first["origin"], first["line"]) == ("compiler", 8)
    assert "run" in [fault["origin"] for fault in others]


@pytest.mark.parametrize(
    ("name", "code", "sentence", "tools_words"),
    [
        ("mine.c", "int solve(void) { return 0; }", "has no `main`", "undefined reference"),
        ("mine.rs", "fn solve() {}", "has no `main`", "E0601"),
        ("mine.java", "public class A { void solve() {} }", NO_JAVA_MAIN, "Main method not found"),
        ("mine.java", "class A { void solve() {} }", NO_JAVA_MAIN, "ClassNotFoundException"),
        ("mine.java", "class Main { public static int main(String[] a) { return 0; } }", NO_JAVA_MAIN, "Main method"),
        ("mine.py", "print 12", "written for Python 2", '"mine.py", line 1'),
        ("mine.py", "print(raw_input())", "has `input` in place of `raw_input`", "mine.py:1: NameError"),
        ("mine.py", "print(sum(xrange(3)))", "has `range` in place of `xrange`", "mine.py:1: NameError"),
    ],
)
def test_a_plain_cause_comes_before_the_tools_words(tested, name, code, sentence, tools_words):
    first, rest = tested("attacks", name, code, as_text=True).split("\n", 1)
    assert (sentence in first, tools_words in rest) == (True, True)
    assert sentence in tested("attacks", name, code)["feedback"]


@pytest.mark.parametrize(
    ("name", "code", "error"),
    [
        ("a.py", "try: read = raw_input\nexcept NameError: int('x')", "ValueError"),
        ("a.py", "short = 1\nprint(short * long)", "NameError"),
        ("a.java", 'class A { public static void main(String[] a) throws Exception { Class.forName("B"); } }', "Class"),
    ],
)
def test_another_crash_is_not_given_a_plain_cause(tested, name, code, error):
    first, rest = tested("attacks", name, code, "--count=9", as_text=True).split("\n", 1)
    assert (first, error in rest) == ("runtime error: 9 cases, exit code 1 (seed 1)", True)


def test_a_command_that_misses_its_class_is_not_told_that_it_has_no_main(tmp_path):
    command = ["queenside", "test", "attacks", "--seed=1", "--count=9", "--", "java", "Main"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, timeout=180).stdout
    assert out.startswith("runtime error: 9 cases, exit code 1")
    assert "Could not find or load main class Main" in out


def test_a_search_that_runs_out_of_time_says_so(tested):
    assert "The search ran out of time" in tested("steps", "a.c", NARROW, "--search-time=0", as_text=True)
    assert not tested("steps", "a.c", NARROW)["smallest"]["search_timed_out"]


@pytest.mark.parametrize(
    ("problem", "name", "code"),
    [
        *(("queen", "a.py", QUEEN_CONSTANT.format(constant)) for constant in range(3)),
        ("steps", "a.c", changed(STEPS, "k, steps", "k, 0LL")),
        ("attacks", "a.c", changed(PLAIN, "attacks(m, n)", "0LL")),
    ],
    ids=range(5),
)
def test_a_constant_scores_at_most_25(tested, problem, name, code):
    assert tested(problem, name, code, "--search-time=0")["score"] <= 25


@pytest.mark.parametrize(
    ("problem", "name", "code"),
    [
        ("steps", "a.c", SLOW),
        ("steps", "a.c", NARROW),
        ("steps", "a.c", changed(STEPS, "printf(", "if (x2 > 1000) return 1; printf(")),
        ("attacks", "a.py", changed(PYTHON, "    print(", "    sum(range(a * b))\n    print(")),
        ("attacks", "a.c", changed(PLAIN, "(long long a, long long b)", "(int a, int b)")),
    ],
    ids=["slow", "overflowing", "crashing", "slow attacks", "overflowing attacks"],
)
def test_a_program_that_fails_on_large_values_earns_the_small_ones(tested, problem, name, code):
    assert 50 <= tested(problem, name, code, "--search-time=0", "--time-limit=1")["score"] < 90


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Case %d: %lld", "Case #%d: %lld"),
        ("Case %d: %lld", "Case %d:%lld"),
        ('"Case %d: %lld\\n", k,', '"%lld\\n",'),
        ("%lld\\n", "%lld.0\\n"),
        ("%lld\\n", "%lld "),
        ('scanf("%d %d', 'printf("Enter x1 y1 x2 y2: "); scanf("%d %d'),
        ('scanf("%d",', 'puts("How many cases?"); scanf("%d",'),
    ],
)
def test_a_fault_of_form_costs_the_verdict_and_not_the_score(tested, old, new):
    report = tested("steps", "a.c", changed(STEPS, old, new), "--search-time=0")
    assert (report["verdict"] == "accepted", report["score"]) == (False, 100)
