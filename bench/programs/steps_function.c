// Subtracts the positions of the two circles.
#include <stdio.h>

static long long position(long long x, long long y) {
    long long s = x + y;
    return s * (s + 1) / 2 + x;
}

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int k = 1; k <= count; k++) {
        long long a, b, c, d;
        if (scanf("%lld %lld %lld %lld", &a, &b, &c, &d) != 4) return 1;
        printf("Case %d: %lld\n", k, position(c, d) - position(a, b));
    }
}
