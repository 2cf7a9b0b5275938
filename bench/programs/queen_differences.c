// Compares the differences between the two squares.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int x1, y1, x2, y2;
    while (scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4 && x1 != 0) {
        int dx = abs(x1 - x2), dy = abs(y1 - y2);
        if (dx == 0 && dy == 0) puts("0");
        else if (dx == 0 || dy == 0 || dx == dy) puts("1");
        else puts("2");
    }
}
