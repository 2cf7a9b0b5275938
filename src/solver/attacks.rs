//! UVa 11538, Chess Queen: the ways to place a white and a black queen that attack each other.

use super::Bounded;

/// The number of rows or of columns. A board with a side of 0 has no squares, and so no attacks.
pub type Side = Bounded<0, 1_000_000>;

/// A rectangular board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    m: Side,
    n: Side,
}

impl Board {
    /// The board with `m` rows and `n` columns.
    #[must_use]
    pub fn new(m: Side, n: Side) -> Self {
        Self { m, n }
    }

    /// The number of rows.
    #[must_use]
    pub fn m(self) -> i64 {
        self.m.get()
    }

    /// The number of columns.
    #[must_use]
    pub fn n(self) -> i64 {
        self.n.get()
    }

    /// Counts the attacking placements.
    #[must_use]
    pub fn attacks(self) -> Attacks {
        let (m, n) = (self.m(), self.n());
        let (short, long) = (m.min(n), m.max(n));
        Attacks {
            rows: m * n * (n - 1),
            columns: m * n * (m - 1),
            // The product is at most 4·10^18, and always a multiple of 3.
            diagonals: 2 * short * (short - 1) * (3 * long - short - 1) / 3,
        }
    }
}

/// A board's attacking placements, by what the two queens share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attacks {
    rows: i64,
    columns: i64,
    diagonals: i64,
}

impl Attacks {
    /// Placements on one row.
    #[must_use]
    pub fn rows(self) -> i64 {
        self.rows
    }

    /// Placements on one column.
    #[must_use]
    pub fn columns(self) -> i64 {
        self.columns
    }

    /// Placements on one diagonal, of either direction.
    #[must_use]
    pub fn diagonals(self) -> i64 {
        self.diagonals
    }

    /// All placements.
    #[must_use]
    pub fn total(self) -> i64 {
        self.rows + self.columns + self.diagonals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attacks(m: i64, n: i64) -> Attacks {
        Board::new(Side::new(m).unwrap(), Side::new(n).unwrap()).attacks()
    }

    fn count_pairs(m: i64, n: i64) -> Attacks {
        let squares = (0..m).flat_map(|row| (0..n).map(move |column| (row, column)));
        let [mut rows, mut columns, mut diagonals] = [0; 3];
        for white in squares.clone() {
            for black in squares.clone().filter(|&black| black != white) {
                rows += i64::from(white.0 == black.0);
                columns += i64::from(white.1 == black.1);
                diagonals += i64::from(white.0.abs_diff(black.0) == white.1.abs_diff(black.1));
            }
        }
        Attacks { rows, columns, diagonals }
    }

    #[test]
    fn every_board_up_to_12_by_12_agrees_with_counting_pairs() {
        for m in 0..=12 {
            for n in 0..=12 {
                assert_eq!(attacks(m, n), count_pairs(m, n), "{m}×{n}");
            }
        }
    }

    #[test]
    fn square_boards_give_twice_oeis_a144945() {
        let totals: Vec<_> = (1..=12).map(|n| attacks(n, n).total()).collect();
        assert_eq!(totals, [0, 12, 56, 152, 320, 580, 952, 1456, 2112, 2940, 3960, 5192]);
    }

    #[test]
    fn large_and_extreme_boards_are_exact() {
        for (m, n, total) in [
            (100, 223, 10_907_100),
            (2300, 1000, 11_514_134_000),
            (865, 865, 2_154_389_760),
            (221_102, 221_102, 36_029_181_938_813_812),
            (1_000_000, 1_000_000, 3_333_329_333_334_000_000),
            (1, 1_000_000, 999_999_000_000),
            (0, 1_000_000, 0),
        ] {
            assert_eq!((attacks(m, n).total(), attacks(n, m).total()), (total, total));
        }
    }
}
