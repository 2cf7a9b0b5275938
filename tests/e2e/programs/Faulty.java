import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

/** The programs of faulty.c, in Java. Usage: Faulty PROBLEM FAULT. */
public class Faulty {
    static String fault;
    static Scanner in;
    static volatile long visits;

    static boolean has(String name) {
        return fault.equals(name);
    }

    static void queen() {
        for (int x1 = in.nextInt(); x1 != 0; x1 = in.nextInt()) {
            int y1 = in.nextInt(), dx = Math.abs(x1 - in.nextInt()), dy = Math.abs(y1 - in.nextInt());
            if (has("and_for_or") ? dx == 0 || dy == 0 : dx == 0 && dy == 0) System.out.println(0);
            else if (dx != 0 && dy != 0) System.out.println(dx == dy ? 1 : 2);
            else if (!has("no_straight_branch")) System.out.println(1);
            if (has("returns_in_loop")) return;
        }
    }

    static long walk(int x, int y, int x2, int y2) {
        for (visits = 0; x != x2 || y != y2 || has("steps_first") && visits == 0; visits++) {
            int diagonal = x + y;
            x = y > 0 ? x + 1 : 0;
            y = y > 0 ? y - 1 : diagonal + 1;
        }
        return visits;
    }

    static void steps() {
        long[] starts = new long[has("half_table") ? 100_001 : 200_001];
        for (int s = 1; s < starts.length; s++) starts[s] = starts[s - 1] + s;
        int cases = in.nextInt() * (has("loops_on") ? 2 : 1);
        long count = 0;
        for (int k = 1; k <= cases; k++) {
            int x1 = in.nextInt(), y1 = in.nextInt(), x2 = in.nextInt(), y2 = in.nextInt();
            if (!has("no_reset")) count = 0;
            if (has("walks") || has("steps_first")) count += walk(x1, y1, x2, y2);
            else count += starts[x2 + y2] + x2 - starts[x1 + y1] - x1;
            if (has("diagonal_twice") && x1 + y1 == x2 + y2 && x1 != x2) count += x1 + y1 + 1;
            System.out.println("Case " + k + ": " + (has("orders_by_y") && y1 > y2 ? -count : count));
        }
    }

    static long pairs(long squares) {
        return has("one_pair") && squares == 1 ? 2 : squares * (squares - 1);
    }

    static void attacks() {
        for (long m = in.nextLong(), n = in.nextLong(); m + n > 0; m = in.nextLong(), n = in.nextLong()) {
            long a = Math.min(m, n), b = Math.max(m, n);
            for (visits = 0; has("every_square") && visits < m * n; ) visits++;
            long diagonals = 2 * (b - a + 1) * pairs(a) + 4 * a * (a - 1) * (a - 2) / 3;
            System.out.println(m * pairs(n) + n * pairs(m) + diagonals);
        }
    }

    public static void main(String[] arguments) throws FileNotFoundException {
        fault = arguments[1];
        in = has("local_file") ? new Scanner(new File("input.txt")) : new Scanner(System.in);
        switch (arguments[0]) {
            case "queen" -> queen();
            case "steps" -> steps();
            default -> attacks();
        }
    }
}
