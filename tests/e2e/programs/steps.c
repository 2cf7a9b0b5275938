/* A right program, until -D switches a mistake on: -Dswapped_axes=1, -Dint32_overflow=2. */
#include <stdio.h>

#if int32_overflow == 1
typedef int number;
#elif int32_overflow == 2
typedef unsigned number;
#else
typedef long long number;
#endif

static number position(int x, int y) {
#if int32_overflow == 3
    number before = (x + y) * (x + y + 1) / 2; /* Widened too late. */
#elif int32_overflow == 4
    int before = 0;
    for (int length = 1; length <= x + y; length++) before += length;
#elif int32_overflow == 5
    number before = (x + y + 1) * (x + y + 2) / 2 - (x + y + 1); /* Overflows one diagonal sooner. */
#else
    number diagonal = x + y, before = diagonal * (diagonal + 1) / 2;
#endif
#if swapped_axes
    return before + y;
#else
    return before + x;
#endif
}

int main(void) {
    int cases, x1, y1, x2, y2;
#if no_output
    return 0;
#endif
    if (scanf("%d", &cases) != 1) return 1;
#if stopped_early
    cases--;
#endif
    for (int k = 1; k <= cases && scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4; k++) {
        long long steps = position(x2, y2) - position(x1, y1);
#if wrong_sign
        steps = -steps;
#endif
#if off_by_one
        steps += off_by_one == 1 ? 1 : -1;
#endif
#if case_label == 1
        printf("%lld\n", steps);
#elif case_label == 2
        printf("Case #%d: %lld\n", k, steps);
#elif case_label == 3
        printf("Case %d: %lld\n", k - 1, steps);
#else
        printf("Case %d: %lld\n", k, steps);
#endif
    }
    return 0;
}
