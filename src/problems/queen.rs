//! UVa 11494, Queen.

use std::sync::LazyLock;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::problem::{Problem, kind_of};
use crate::{
    format::{
        fault::Fault,
        layout::{Framing, Layout},
        values::Id,
    },
    mistakes::{Kind, Mistake, Variant::Prints},
    solver::queen::{Coordinate, Square, Trip},
};

pub struct Queen;

/// A queen on (x1, y1) and her target (x2, y2). `X1` and so on are accepted as names too.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueenCase {
    /// The queen's line, counted from the top.
    #[serde(alias = "X1")]
    #[schema(inline)]
    x1: Coordinate,
    /// The queen's column, counted from the left.
    #[serde(alias = "Y1")]
    #[schema(inline)]
    y1: Coordinate,
    /// The target's line.
    #[serde(alias = "X2")]
    #[schema(inline)]
    x2: Coordinate,
    /// The target's column.
    #[serde(alias = "Y2")]
    #[schema(inline)]
    y2: Coordinate,
    #[serde(default)]
    #[schema(inline, nullable = false)]
    id: Option<Id>,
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
    /// The line, counted from the top.
    #[schema(format = Int32, minimum = 1, maximum = 8)]
    x: i64,
    /// The column, counted from the left.
    #[schema(format = Int32, minimum = 1, maximum = 8)]
    y: i64,
}

impl Problem for Queen {
    const NAME: &str = "queen";
    const SUMMARY: &str = "The fewest queen moves between two squares (UVa 11494)";
    const SAMPLE: &str = "4 4 6 2\n3 5 3 5\n5 5 4 3\n0 0 0 0\n";
    const DEFAULT_COUNT: usize = 4096;

    #[rustfmt::skip]
    const EDGE_CASES: &[[i64; 4]] = &[
        [1, 1, 1, 1], [1, 1, 1, 2], [1, 1, 2, 1], [1, 1, 2, 2], [1, 2, 2, 1], [2, 1, 1, 2],
        [2, 2, 1, 1], [1, 1, 2, 3], [1, 2, 3, 1], [1, 1, 3, 4], [1, 1, 4, 3], [1, 2, 4, 3],
        [4, 1, 1, 3], [3, 4, 1, 1], [4, 4, 4, 4], [2, 1, 4, 5], [1, 3, 6, 4], [4, 4, 6, 2],
        [2, 5, 6, 1], [1, 8, 4, 4], [1, 1, 8, 7], [1, 1, 8, 8], [8, 1, 1, 8], [8, 8, 8, 8],
    ];

    const KINDS: &[Kind<Trip>] = &[
        Kind {
            code: "same_square",
            condition: "the queen is already on her target",
            fits: |trip| offset(trip) == (0, 0),
        },
        Kind {
            code: "same_line",
            condition: "the squares share a line",
            fits: |trip| offset(trip).0 == 0,
        },
        Kind {
            code: "same_column",
            condition: "the squares share a column",
            fits: |trip| offset(trip).1 == 0,
        },
        Kind {
            code: "falling_diagonal",
            condition: "the squares share a diagonal that falls to the right",
            fits: |trip| diagonal(trip) > 0,
        },
        Kind {
            code: "rising_diagonal",
            condition: "the squares share a diagonal that rises to the right",
            fits: |trip| diagonal(trip) < 0,
        },
        Kind { code: "two_moves", condition: "the queen needs two moves", fits: |_| true },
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

    type Case = QueenCase;
    type Valid = Trip;
    type Answer = QueenAnswer;
    type Numbers = [i64; 4];

    fn layout() -> &'static Layout {
        static LAYOUT: LazyLock<Layout> = LazyLock::new(|| Layout {
            other_notation: chess_squares,
            ..Layout::of::<QueenCase>(Framing::EndMarker)
        });
        &LAYOUT
    }

    #[inline]
    fn validate(case: &QueenCase) -> Result<Trip, Fault> {
        Ok(Trip::new(Square::new(case.x1, case.y1), Square::new(case.x2, case.y2)))
    }

    fn id(case: QueenCase) -> Option<Id> {
        case.id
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

    fn numbers(trip: Trip) -> [i64; 4] {
        [trip.start().x(), trip.start().y(), trip.end().x(), trip.end().y()]
    }

    fn working(trip: Trip) -> String {
        let path: Vec<_> =
            trip.path().iter().map(|at| format!("({}, {})", at.x(), at.y())).collect();
        let (path, (dx, dy)) = (path.join(" → "), offset(trip));
        let gaps = format!("|x2 - x1| is {} and |y2 - y1| is {}", dx.abs(), dy.abs());
        let condition = Self::KINDS.get(kind_of::<Self>(trip)).map_or("", |kind| kind.condition);
        match trip.moves() {
            0 => format!("The queen is already on {path}, so she needs no move."),
            1 => format!("{gaps}, so {condition}, and one move is enough: {path}."),
            _ => format!("{gaps}. Neither is 0 and they differ, so {condition}: {path}."),
        }
    }

    /// Deals every case before it repeats one. The kinds take turns for as long as they last.
    fn random_cases(mut rng: Rng, max: i64, used: Vec<[i64; 4]>) -> impl Iterator<Item = [i64; 4]> {
        let unpack = |card: u16| [9, 6, 3, 0].map(|shift| i64::from(card >> shift) % 8 + 1);
        let decks = (0..).flat_map(move |round| {
            let is_dealt = |case: [i64; 4]| {
                case.iter().all(|&value| value <= max) && (round > 0 || !used.contains(&case))
            };
            let mut deck: Vec<u16> = (0..4096).filter(|&card| is_dealt(unpack(card))).collect();
            deck.sort_by_cached_key(|_| rng.u64(..));
            let mut turns = [0; Self::KINDS.len()];
            deck.sort_by_cached_key(|&card| {
                let kind = trip(unpack(card)).map_or(0, kind_of::<Self>);
                // Most cases need two moves, so that kind takes two turns for each of the others'.
                turns[kind] += if kind == Self::KINDS.len() - 1 { 1 } else { 2 };
                (turns[kind] + 1) / 2
            });
            deck
        });
        decks.map(unpack)
    }
}

fn trip(numbers: [i64; 4]) -> Option<Trip> {
    let [x1, y1, x2, y2] = numbers.map(|value| Coordinate::new(value).ok());
    Some(Trip::new(Square::new(x1?, y1?), Square::new(x2?, y2?)))
}

/// Recognises `d4 f6` and `D4-F6`, which would otherwise be skipped as a heading.
fn chess_squares(line: &str) -> Option<&'static str> {
    let symbols = line.bytes().filter(u8::is_ascii_alphanumeric).take(5);
    let symbols: Vec<_> = symbols.map(|symbol| symbol.to_ascii_lowercase()).collect();
    matches!(symbols[..], [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8'])
        .then_some("squares are numbers here: the line from the top, and then the column")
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
    let [x1, y1, x2, y2] = Queen::numbers(trip);
    if (x1 - y1).abs() == (x2 - y2).abs() { otherwise.min(1) } else { otherwise }
}
