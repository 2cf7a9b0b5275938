use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::{ToSchema, openapi::ObjectBuilder};

use super::{
    About, Problem,
    batch::Invalid,
    mistake::{Mistake, Variant::Prints},
    solve::Widths,
    wire::{Plain, bounded},
};
use crate::{
    judge::{Framing, Layout},
    solver::queen::{Coordinate, Square, Trip},
};

pub struct Queen;

/// A queen on (x1, y1) and her target (x2, y2). `X1` and so on are accepted as names too.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueenCase {
    #[serde(alias = "X1")]
    #[schema(schema_with = line)]
    x1: Plain,
    #[serde(alias = "Y1")]
    #[schema(schema_with = column)]
    y1: Plain,
    #[serde(alias = "X2")]
    #[schema(schema_with = line)]
    x2: Plain,
    #[serde(alias = "Y2")]
    #[schema(schema_with = column)]
    y2: Plain,
}

fn line() -> ObjectBuilder {
    bounded::<Queen>("A line, counted from the top.")
}

fn column() -> ObjectBuilder {
    bounded::<Queen>("A column, counted from the left.")
}

impl From<[i64; 4]> for QueenCase {
    fn from(values: [i64; 4]) -> Self {
        let [x1, y1, x2, y2] = values.map(Plain);
        Self { x1, y1, x2, y2 }
    }
}

impl From<QueenCase> for [i64; 4] {
    fn from(case: QueenCase) -> Self {
        [case.x1.0, case.y1.0, case.x2.0, case.y2.0]
    }
}

/// The answer to one queen case.
#[derive(Serialize, ToSchema)]
pub struct QueenAnswer {
    /// The fewest moves.
    #[schema(format = Int32, minimum = 0, maximum = 2)]
    moves: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = QueenExplanation, required = false)]
    explanation: Option<QueenExplanation>,
}

/// Present with `explain=true`.
#[derive(Serialize, ToSchema)]
struct QueenExplanation {
    /// A shortest route with both its ends: one square when no move is needed.
    path: Vec<QueenSquare>,
}

/// A square of the board.
#[derive(Serialize, ToSchema)]
struct QueenSquare {
    #[schema(schema_with = line)]
    x: i64,
    #[schema(schema_with = column)]
    y: i64,
}

impl Problem for Queen {
    const ABOUT: &About = &About {
        name: "queen",
        summary: "The fewest queen moves between two squares (UVa 11494)",
        sample: "4 4 6 2\n3 5 3 5\n5 5 4 3\n0 0 0 0\n",
        layout: Layout {
            fields: &["x1", "y1", "x2", "y2"],
            range: Coordinate::RANGE,
            framing: Framing::EndMarker,
            labelled: false,
        },
        default_count: 4096,
        widths: Widths { text: 2, json: 12, explained: 80 },
    };

    #[rustfmt::skip]
    const EDGE_CASES: &[[i64; 4]] = &[
        [1, 1, 1, 1], [1, 1, 1, 2], [1, 1, 2, 1], [1, 1, 2, 2], [1, 2, 2, 1], [2, 1, 1, 2],
        [2, 2, 1, 1], [1, 1, 2, 3], [1, 2, 3, 1], [1, 1, 3, 4], [1, 1, 4, 3], [1, 2, 4, 3],
        [4, 1, 1, 3], [3, 4, 1, 1], [4, 4, 4, 4], [2, 1, 4, 5], [1, 3, 6, 4], [4, 4, 6, 2],
        [2, 5, 6, 1], [1, 8, 4, 4], [1, 1, 8, 7], [1, 1, 8, 8], [8, 1, 1, 8], [8, 8, 8, 8],
    ];

    const MISTAKES: &[Mistake<Trip>] =
        &[
            Mistake {
                code: "same_square",
                detail: "A queen that is already on her target is given one move. \
                     Test for the same square first, and print 0.",
                variants: &[Prints(|trip, meant| if offset(trip) == (0, 0) { 1 } else { meant })],
            },
            Mistake {
                code: "one_diagonal",
                detail: "Only one of the two diagonal directions is recognised. \
                     Compare absolute differences: |x1 - x2| == |y1 - y2|.",
                variants: &[
                    Prints(|trip, meant| if diagonal(trip) > 0 { 2 } else { meant }),
                    Prints(|trip, meant| if diagonal(trip) < 0 { 2 } else { meant }),
                ],
            },
            Mistake {
                code: "truncated_slope",
                detail: "The slope comes from an integer division, which turns 3/2 into 1. \
                     Do not divide: test |x1 - x2| == |y1 - y2|.",
                variants: &[
                    Prints(|trip, meant| {
                        if truncates_to_one(offset(trip).0, offset(trip).1) { 1 } else { meant }
                    }),
                    Prints(|trip, meant| {
                        if truncates_to_one(offset(trip).1, offset(trip).0) { 1 } else { meant }
                    }),
                ],
            },
            Mistake {
                code: "mixed_coordinates",
                detail: "The diagonal test compares |x1 - y1| with |x2 - y2|. \
                     Subtract like from like: |x1 - x2| == |y1 - y2|.",
                // In place of the diagonal test, or beside a right one.
                variants: &[
                    Prints(|trip, meant| mixed(trip, if diagonal(trip) == 0 { meant } else { 2 })),
                    Prints(mixed),
                ],
            },
        ];

    const END_MARKER_ANSWERS: &[i64] = &[0, 1];

    type Values = [i64; 4];
    type Request = QueenCase;
    type Case = Trip;
    type Answer = QueenAnswer;

    #[inline]
    fn validate(values: [i64; 4]) -> Result<Trip, Invalid> {
        let [x1, y1, x2, y2] = values.map(Coordinate::new);
        Ok(Trip::new(Square::new(x1?, y1?), Square::new(x2?, y2?)))
    }

    fn values(trip: Trip) -> [i64; 4] {
        [trip.start().x(), trip.start().y(), trip.end().x(), trip.end().y()]
    }

    fn solve(trip: Trip) -> i64 {
        trip.moves()
    }

    fn answer(_: usize, trip: Trip, explain: bool) -> QueenAnswer {
        let square = |square: Square| QueenSquare { x: square.x(), y: square.y() };
        QueenAnswer {
            moves: trip.moves(),
            explanation: explain
                .then(|| QueenExplanation { path: trip.path().into_iter().map(square).collect() }),
        }
    }

    /// Deals all 4,096 cases before it repeats one.
    fn random_cases(mut rng: Rng, used: &[[i64; 4]]) -> impl Iterator<Item = [i64; 4]> {
        let all = (0..4096).map(|case: i64| [9, 6, 3, 0].map(|shift| (case >> shift) % 8 + 1));
        (0..).flat_map(move |round| {
            let mut deck: Vec<_> =
                all.clone().filter(|case| round > 0 || !used.contains(case)).collect();
            deck.sort_by_cached_key(|_| rng.u64(..));
            deck
        })
    }
}

fn offset(trip: Trip) -> (i64, i64) {
    (trip.end().x() - trip.start().x(), trip.end().y() - trip.start().y())
}

/// 1 or −1 for a move along a diagonal, by its direction, and otherwise 0.
fn diagonal(trip: Trip) -> i64 {
    let (dx, dy) = offset(trip);
    if dx.abs() == dy.abs() { (dx * dy).signum() } else { 0 }
}

fn truncates_to_one(rise: i64, run: i64) -> bool {
    run != 0 && (rise / run).abs() == 1
}

fn mixed(trip: Trip, otherwise: i64) -> i64 {
    let [x1, y1, x2, y2] = Queen::values(trip);
    if (x1 - y1).abs() == (x2 - y2).abs() { otherwise.min(1) } else { otherwise }
}
