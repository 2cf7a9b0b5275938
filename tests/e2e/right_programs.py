"""Right programs for attacks in each language, and a way to put a fault into one."""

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


# This one keeps to both ANSI C and C++.
PLAIN = r"""#include <stdio.h>
long long attacks(long long a, long long b) {
    if (a > b) return attacks(b, a);
    return a * b * (a + b - 2) + 2 * a * (a - 1) * (3 * b - a - 1) / 3;
}
int main(void) {
    int m, n;
    while (scanf("%d %d", &m, &n) == 2 && m + n) {
        printf("%lld\n", attacks(m, n));
    }
    return 0;
}
"""


def changed(code, old, new):
    assert old in code
    return code.replace(old, new)
