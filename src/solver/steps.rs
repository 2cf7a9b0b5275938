//! UVa 10642, Can You Solve It?: the arrows between two circles of a lattice.
//!
//! The arrows visit one diagonal after another: (0,0), (0,1), (1,0), (0,2), (1,1), (2,0), (0,3), …

use std::{error::Error, fmt};

use super::Bounded;

/// Either coordinate of a circle.
pub type Coordinate = Bounded<0, 100_000>;

/// A point of the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Circle {
    x: Coordinate,
    y: Coordinate,
}

impl Circle {
    /// The circle at (`x`, `y`).
    #[must_use]
    pub fn new(x: Coordinate, y: Coordinate) -> Self {
        Self { x, y }
    }

    /// The coordinate that grows along a diagonal.
    #[must_use]
    pub fn x(self) -> i64 {
        self.x.get()
    }

    /// The coordinate that shrinks along a diagonal.
    #[must_use]
    pub fn y(self) -> i64 {
        self.y.get()
    }

    /// The number of arrows from (0,0) to this circle.
    #[must_use]
    pub fn position(self) -> i64 {
        let diagonal = self.x() + self.y();
        diagonal * (diagonal + 1) / 2 + self.x()
    }
}

/// Two circles of which the second can be reached from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    start: Circle,
    end: Circle,
}

impl Walk {
    /// The walk from `start` to `end`, which may be the same circle.
    ///
    /// # Errors
    ///
    /// When `end` comes before `start`: arrows cannot be followed backwards.
    pub fn new(start: Circle, end: Circle) -> Result<Self, Unreachable> {
        match start.position() - end.position() {
            ..=0 => Ok(Self { start, end }),
            behind => Err(Unreachable { start, end, behind }),
        }
    }

    /// The first circle.
    #[must_use]
    pub fn start(self) -> Circle {
        self.start
    }

    /// The last circle.
    #[must_use]
    pub fn end(self) -> Circle {
        self.end
    }

    /// The number of arrows followed.
    #[must_use]
    pub fn steps(self) -> i64 {
        self.end.position() - self.start.position()
    }
}

/// A destination that comes before its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unreachable {
    start: Circle,
    end: Circle,
    behind: i64,
}

impl Unreachable {
    /// How many steps the destination lies behind the source: at least 1.
    #[must_use]
    pub fn behind(self) -> i64 {
        self.behind
    }
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, end, behind } = self;
        let [start, end] = [start, end].map(|circle| format!("({}, {})", circle.x(), circle.y()));
        let steps = if *behind == 1 { "step" } else { "steps" };
        write!(
            f,
            "{end} lies {behind} {steps} behind {start}, and arrows cannot be followed backwards"
        )
    }
}

impl Error for Unreachable {}

#[cfg(test)]
mod tests {
    use super::*;

    fn circle((x, y): (i64, i64)) -> Circle {
        Circle::new(Coordinate::new(x).unwrap(), Coordinate::new(y).unwrap())
    }

    #[test]
    fn steps_agree_with_following_the_arrows() {
        let arrow = |&(x, y): &(i64, i64)| Some(if y == 0 { (0, x + 1) } else { (x + 1, y - 1) });
        let route = (0..500).zip(std::iter::successors(Some((0, 0)), arrow));
        for (i, start) in route.clone() {
            for (j, end) in route.clone() {
                let found = Walk::new(circle(start), circle(end));
                let expected = if i <= j { Ok(j - i) } else { Err(i - j) };
                assert_eq!(found.map(Walk::steps).map_err(Unreachable::behind), expected);
            }
        }
    }

    #[test]
    fn far_circles_have_their_published_positions() {
        assert_eq!(circle((0, 46_341)).position(), 1_073_767_311);
        assert_eq!(circle((100_000, 100_000)).position(), 20_000_200_000);
    }
}
