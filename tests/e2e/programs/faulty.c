/* Programs with the faults of real submissions. Usage: faulty PROBLEM FAULT, where `none` is right. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *fault;

static int has(const char *name) { return strcmp(fault, name) == 0; }

static void queen(void) {
    int x1, y1, x2, y2;
    while (scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4 && x1) {
        int dx = abs(x1 - x2), dy = abs(y1 - y2);
        if (has("and_for_or") ? !dx || !dy : !dx && !dy) puts("0");
        else if (dx == dy) puts("1");
        else if (dx && dy) puts("2");
        else if (!has("no_straight_branch")) puts("1");
        if (has("returns_in_loop")) return;
    }
}

static long long position(long long x, long long y) {
    /* The table has room for diagonals up to 100,000, and what lies beyond it reads as 0. */
    if (has("half_table") && x + y > 100000) return x;
    return (x + y) * (x + y + 1) / 2 + x;
}

static long long walk(int x, int y, int x2, int y2) {
    volatile long long count = 0;
    while ((has("steps_first") && !count) || x != x2 || y != y2) {
        if (y) x++, y--;
        else y = x + 1, x = 0;
        count++;
    }
    return count;
}

static void steps(void) {
    int cases, x1, y1, x2, y2;
    long long count = 0;
    if (scanf("%d", &cases) != 1) exit(1);
    for (int k = 1; k <= (has("loops_on") ? 2 * cases : cases); k++) {
        if (scanf("%d %d %d %d", &x1, &y1, &x2, &y2) != 4) fflush(stdout), abort();
        if (!has("no_reset")) count = 0;
        if (has("walks") || has("steps_first")) count += walk(x1, y1, x2, y2);
        else count += position(x2, y2) - position(x1, y1);
        if (has("diagonal_twice") && x1 + y1 == x2 + y2 && x1 != x2) count += x1 + y1 + 1;
        if (has("orders_by_y") && y1 > y2) count = -count;
        printf("Case %d: %lld\n", k, count);
    }
}

static long long pairs(long long squares) {
    return has("one_pair") && squares == 1 ? 2 : squares * (squares - 1);
}

static void attacks(void) {
    long long m, n;
    while (scanf("%lld %lld", &m, &n) == 2 && (m || n)) {
        long long a = m < n ? m : n, b = m + n - a;
        volatile long long visits = 0;
        while (has("every_square") && visits < m * n) visits++;
        printf("%lld\n", m * pairs(n) + n * pairs(m) + 2 * (b - a + 1) * pairs(a) + 4 * a * (a - 1) * (a - 2) / 3);
    }
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    fault = arguments[2];
    if (has("local_file") && !freopen("input.txt", "r", stdin)) return 0;
    if (strcmp(arguments[1], "queen") == 0) queen();
    else if (strcmp(arguments[1], "steps") == 0) steps();
    else attacks();
    return 0;
}
