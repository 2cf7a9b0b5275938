/* A right program, until -D switches a mistake on: -Dunordered_pairs=1, -Dfloat_rounding=2. */
#include <stdio.h>

#if int32_overflow == 1 || int32_overflow == 2
typedef int number;
#elif int32_overflow == 3
typedef unsigned number;
#elif float_rounding
typedef double number;
#elif unsorted_sides > 2
typedef unsigned long long number;
#else
typedef long long number;
#endif

static number diagonals(number a, number b) {
#if int32_overflow == 2 || float_rounding == 2 || unsorted_sides == 4
    return 4 * (a * (a - 1) * (2 * a - 1) / 6 - a * (a - 1) / 2) + 2 * (b - a + 1) * a * (a - 1);
#elif int32_overflow == 4
    return (int)(2 * a * (a - 1)) * (3 * b - a - 1) / 3; /* One product alone is 32-bit. */
#else
    return 2 * a * (a - 1) * (3 * b - a - 1) / 3;
#endif
}

static number attacks(number m, number n) {
#if unsorted_sides == 2
    number slanted = diagonals(n, m);
#elif unsorted_sides
    number slanted = diagonals(m, n);
#else
    number slanted = m < n ? diagonals(m, n) : diagonals(n, m);
#endif
#if one_diagonal
    slanted /= 2;
#endif
    number total = m * n * (m + n - 2) + slanted;
#if unordered_pairs
    total /= 2;
#endif
    return total;
}

int main(void) {
    int m, n;
#if no_output
    return 0;
#endif
    while (scanf("%d %d", &m, &n) == 2) {
#if !answered_end_marker
        if (m == 0 && n == 0) break;
#endif
#if stopped_early
        static int cases;
        if (++cases > 40) break;
#endif
#if float_rounding == 1
        printf("%.0f\n", attacks(m, n));
#elif float_rounding == 3
        printf("%g\n", attacks(m, n));
#elif unsorted_sides > 2
        printf("%llu\n", attacks(m, n));
#else
        printf("%lld\n", (long long)attacks(m, n));
#endif
    }
    return 0;
}
