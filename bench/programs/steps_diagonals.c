// Adds up the diagonals between the two circles.
#include <stdio.h>

int main(void) {
    int count, k = 0;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0) {
        long long x1, y1, x2, y2;
        if (scanf("%lld %lld %lld %lld", &x1, &y1, &x2, &y2) != 4) return 1;
        long long steps = x2 - x1;
        for (long long s = x1 + y1; s < x2 + y2; s++) steps += s + 1;
        printf("Case %d: %lld\n", ++k, steps);
    }
}
