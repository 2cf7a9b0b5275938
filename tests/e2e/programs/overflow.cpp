// The program of the docs' examples. It solves steps in 32 bits.
#include <iostream>

static int position(int x, int y) {
    return (x + y) * (x + y + 1) / 2 + x;
}

int main() {
    int cases, x1, y1, x2, y2;
    std::cin >> cases;
    for (int k = 1; k <= cases && std::cin >> x1 >> y1 >> x2 >> y2; k++) {
        std::cout << "Case " << k << ": " << position(x2, y2) - position(x1, y1) << '\n';
    }
}
