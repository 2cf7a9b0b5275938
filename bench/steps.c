// The usual accepted solution to the steps problem, as a baseline for the command line.

#include <stdio.h>

static long long position(long long x, long long y) { return (x + y) * (x + y + 1) / 2 + x; }

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int number = 1; number <= count; number++) {
        long long x1, y1, x2, y2;
        if (scanf("%lld %lld %lld %lld", &x1, &y1, &x2, &y2) != 4) return 1;
        printf("Case %d: %lld\n", number, position(x2, y2) - position(x1, y1));
    }
}
