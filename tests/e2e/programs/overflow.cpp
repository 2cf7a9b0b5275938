// The program of the docs' examples. It solves steps in 32 bits.
#include <iostream>

static int position(int x, int y) {
    // The product wraps as an `int` would. Unsigned arithmetic makes it do so with every compiler.
    unsigned diagonal = x + y;
    return static_cast<int>(diagonal * (diagonal + 1)) / 2 + x;
}

int main() {
    int cases, x1, y1, x2, y2;
    std::cin >> cases;
    for (int k = 1; k <= cases && std::cin >> x1 >> y1 >> x2 >> y2; k++) {
        std::cout << "Case " << k << ": " << position(x2, y2) - position(x1, y1) << '\n';
    }
}
