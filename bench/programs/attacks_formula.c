// Uses the closed formula.
#include <stdio.h>

int main(void) {
    long long m, n;
    while (scanf("%lld %lld", &m, &n) == 2 && m + n > 0) {
        long long a = m < n ? m : n, b = m + n - a;
        long long straight = m * n * (m + n - 2);
        long long slanted = 2 * a * (a - 1) * (3 * b - a - 1) / 3;
        printf("%lld\n", straight + slanted);
    }
}
