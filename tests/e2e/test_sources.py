"""`queenside test FILE` with the real compilers of its six languages."""

import json
import os
import pty
import subprocess

import pytest

# Each is a right program for attacks, but only if it is run as a judge would run it.
C = r"""
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
int main(void) {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    struct stat file;
    fstat(0, &file);
    char *at = (char *)mmap(0, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    for (;;) {
        long long m = strtoll(at, &at, 10), n = strtoll(at, &at, 10), a = llround(fmin(m, n)), b = m + n - a;
        if (!b) return 0;
        printf("%lld\n", m * n * (m + n - 2) + 2 * a * (a - 1) * (3 * b - a - 1) / 3);
    }
}
"""
JAVA = """
package uva.v115;
// public class Main was the first name of this café.
class Formula {
    static long of(long m, long n, long a) {
        return m * n * (m + n - 2) + 2 * a * (a - 1) * (3 * (m + n - a) - a - 1) / 3;
    }
}
public class ChessQueen {
    public static void main(String[] arguments) {
        if (System.getProperty("ONLINE_JUDGE") == null) return;
        var in = new java.util.Scanner(System.in);
        for (long m, n; (m = in.nextLong()) + (n = in.nextLong()) > 0; ) {
            System.out.println(Formula.of(m, n, Math.min(m, n)));
        }
    }
}
"""
PYTHON = """
import os, random
random.seed(os.environ["ONLINE_JUDGE"])
for line in os.read(0, os.fstat(0).st_size).splitlines()[:-1]:
    a, b = sorted(map(int, line.split()))
    print(a * b * (a + b - 2) + 2 * a * (a - 1) * (3 * b - a - 1) // 3)
"""
JAVASCRIPT = r"""
for (const line of require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").slice(0, -1)) {
  const [a, b] = line.split(" ").sort((x, y) => x - y).map(BigInt);
  console.log(String(a * b * (a + b - 2n) + (2n * a * (a - 1n) * (3n * b - a - 1n)) / 3n));
}
"""
RUST = """
#[cfg(ONLINE_JUDGE)]
fn main() {
    for line in std::io::stdin().lines().flatten().take_while(|line| line != "0 0") {
        let sides: Vec<i64> = line.split(' ').flat_map(str::parse).collect();
        let (a, b) = (sides[0].min(sides[1]), sides[0].max(sides[1]));
        println!("{}", a * b * (a + b - 2) + 2 * a * (a - 1) * (3 * b - a - 1) / 3);
    }
}
"""


@pytest.fixture
def judge(tmp_path):
    """Writes a source file and tests it. The result is the JSON report, or the text."""

    def judge(name, code, *options, as_text=False, encoding="utf-8"):
        path = tmp_path / name
        path.write_text(code, encoding=encoding)
        command = ["queenside", "test", "11538", "--seed=1", *options, *([] if as_text else ["--json"]), path]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=180)
        assert (done.stderr, os.listdir(tmp_path)) == ("", [name])
        if as_text:
            return done.stdout
        report = json.loads(done.stdout)
        assert (done.returncode, report["file"]) == (int(report["verdict"] != "accepted"), str(path))
        report["certain"] = [diagnosis["code"] for diagnosis in report["diagnoses"] if diagnosis["certain"]]
        return report

    return judge


@pytest.mark.parametrize(
    ("name", "code", "encoding"),
    [
        ("-o $(x) é.c", C, "utf-8"),
        ("@11538.CPP", C, "utf-8-sig"),
        ("11538 - Chess Queen.java", JAVA, "cp1252"),
        ("Main.java", JAVA.replace("public class C", "class C"), "utf-8-sig"),
        ("random.py", PYTHON, "utf-8"),
        ("a b.js", JAVASCRIPT, "utf-8"),
        ("1.2 b.rs", RUST, "utf-8"),
    ],
    ids=lambda value: value[:24].split("\n")[0],
)
def test_a_right_program_is_accepted_under_any_name(judge, name, code, encoding):
    report = judge(name, code, encoding=encoding)
    assert report["verdict"] == "accepted", report
    assert 0 < report["seconds"] < 5
    assert 1 << 19 < report["peak_memory_bytes"] < 1 << 30


@pytest.mark.parametrize("extension", ["c", "cpp", "java", "py", "js", "rs"])
def test_a_syntax_error_is_a_compile_error_with_its_place(judge, extension):
    report = judge(f"a.{extension}", "\n\n)(\n")
    assert (report["verdict"], report["seconds"], report["diagnoses"]) == ("compile_error", None, [])
    assert any(place in report["compiler_messages"] for place in [f"ain.{extension}:3", "line 3"])
    assert "error" in report["feedback"].lower()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.cpp", "#include <deque>\nint main() { for (std::deque<int> all;;) all.push_back(1); }"),
        ("a.py", "all = []\nwhile True: all.append('x' * 1000 + str(len(all)))"),
    ],
    ids=["C++", "Python"],
)
def test_a_program_that_eats_memory_is_stopped(judge, name, code):
    report = judge(name, code, "--memory-limit=100", "--search-time=0")
    assert (report["verdict"], report["certain"]) == ("memory_limit_exceeded", [])


def test_a_short_peak_of_memory_is_seen(judge):
    code = "static volatile char big[30 << 20];\n" + C.replace(
        "struct stat", "for (int i = 0; i < 30 << 20; i += 4096) big[i] = 1; struct stat"
    )
    assert 30 << 20 < judge("a.c", code)["peak_memory_bytes"] < 40 << 20
    assert judge("a.c", code, "--memory-limit=28")["verdict"] == "memory_limit_exceeded"
    assert judge("a.c", C, "--memory-limit=4", "--count=100000")["verdict"] == "accepted"


def test_java_is_held_to_its_resident_memory_and_not_its_address_space(judge):
    assert judge("a.java", JAVA, "--memory-limit=256")["verdict"] == "accepted"


def test_right_java_under_a_tight_limit_is_not_said_to_hang(judge):
    report = judge("a.java", JAVA, "--time-limit=0.02")
    assert (report["verdict"], report["certain"]) == ("time_limit_exceeded", ["slow_start"])


def test_a_second_mistake_is_found_behind_a_slow_loop(judge):
    slow = PYTHON.replace("    print(", "    sum(range(a * b))\n    print((").replace("// 3)", "// 3) // 2)")
    assert judge("a.py", slow, "--time-limit=2")["certain"] == ["too_slow", "unordered_pairs"]


def test_void_main_is_a_crash_after_right_answers(judge):
    # The exit code is whatever the last call returned.
    code = C.replace("int main(void)", "void main(void)").replace("return 0;", "{ close(-1); return; }")
    text = judge("a.c", "#include <unistd.h>\n" + code, as_text=True)
    assert text.startswith("runtime error: 5000 cases, exit code 255")
    assert "all its answers before that were right" in text
    assert "smallest failing input" not in text


def test_a_stack_overflow_in_java_shows_the_line_that_names_it(judge):
    code = "class A { public static void main(String[] a) { main(a); } }"
    text = judge("a.java", code, "--search-time=0", as_text=True)
    assert "java.lang.StackOverflowError\n    \tat A.main(Main.java:1)\n" in text


def test_a_terminal_is_shown_progress(tmp_path):
    for name in ["a.c", "b.c"]:
        (tmp_path / name).write_text(C)
    screen, terminal = pty.openpty()
    command = ["queenside", "test", "attacks", "a.c", "b.c"]
    done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=terminal, text=True, check=True)
    os.close(terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    assert "[2/2] b.c: compiling" in shown
    assert "2 of 2 accepted" in done.stdout
