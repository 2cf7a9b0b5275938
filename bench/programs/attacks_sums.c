// Adds up the rows, the columns, and the diagonals of each length.
#include <stdio.h>

int main(void) {
    long long m, n;
    while (scanf("%lld %lld", &m, &n) == 2) {
        if (m == 0 && n == 0) break;
        long long total = m * n * (n - 1) + n * m * (m - 1);
        if (m > n) {
            long long longer = m;
            m = n;
            n = longer;
        }
        for (long long i = 1; i < m; i++) total += 4 * i * (i - 1);
        total += 2 * (n - m + 1) * m * (m - 1);
        printf("%lld\n", total);
    }
}
