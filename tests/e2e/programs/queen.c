/* A right program, until -D switches a mistake on: -Dsame_square=1, -Done_diagonal=2. */
#include <stdio.h>
#include <stdlib.h>

static int on_diagonal(int x1, int y1, int x2, int y2) {
    int dx = x2 - x1, dy = y2 - y1;
#if one_diagonal == 1
    return dx == dy;
#elif one_diagonal == 2
    return x1 + y1 == x2 + y2;
#elif truncated_slope == 1
    return abs(dy / dx) == 1;
#elif truncated_slope == 2
    return abs(dx / dy) == 1;
#elif mixed_coordinates == 1
    return abs(x1 - y1) == abs(x2 - y2);
#elif mixed_coordinates == 2
    return abs(x1 - y1) == abs(x2 - y2) || x1 + y1 == x2 + y2;
#elif same_colour
    return (dx + dy) % 2 == 0;
#else
    return abs(dx) == abs(dy);
#endif
}

int main(void) {
    int x1, y1, x2, y2;
#if no_output
    return 0;
#endif
    while (scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4) {
#if !answered_end_marker
        if (x1 == 0) break;
#endif
#if stopped_early
        static int cases;
        if (++cases > 40) break;
#endif
        int moves = x1 == x2 || y1 == y2 || on_diagonal(x1, y1, x2, y2) ? 1 : 2;
#if !same_square
        if (x1 == x2 && y1 == y2) moves = 0;
#endif
        printf("%d\n", moves);
    }
    return 0;
}
