// Has one branch for each way of moving.
#include <stdio.h>

static int moves(int a, int b, int c, int d) {
    if (a == c && b == d) return 0;
    if (a == c) return 1;
    if (b == d) return 1;
    if (a + b == c + d) return 1;
    if (a - b == c - d) return 1;
    return 2;
}

int main(void) {
    int a, b, c, d;
    while (scanf("%d %d %d %d", &a, &b, &c, &d) == 4) {
        if (a + b + c + d == 0) break;
        printf("%d\n", moves(a, b, c, d));
    }
}
