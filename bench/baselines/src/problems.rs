//! The three problems as a first draft would have them: derived structs, and no validation.

use serde::{Deserialize, Serialize, Serializer};

#[derive(Deserialize)]
pub struct Points {
    x1: i64,
    y1: i64,
    x2: i64,
    y2: i64,
}

#[derive(Deserialize)]
pub struct Board {
    m: i64,
    n: i64,
}

#[derive(Serialize)]
pub struct Moves {
    moves: u8,
}

#[derive(Serialize)]
pub struct Steps {
    case: usize,
    steps: i64,
}

#[derive(Serialize)]
pub struct Attacks {
    #[serde(serialize_with = "as_digits")]
    attacks: i64,
}

fn as_digits<S: Serializer>(number: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(itoa::Buffer::new().format(*number))
}

pub fn queen(cases: &[Points]) -> Vec<Moves> {
    let moves = |case: &Points| match (case.x1.abs_diff(case.x2), case.y1.abs_diff(case.y2)) {
        (0, 0) => 0,
        (down, across) if down == 0 || across == 0 || down == across => 1,
        _ => 2,
    };
    cases.iter().map(|case| Moves { moves: moves(case) }).collect()
}

pub fn steps(cases: &[Points]) -> Vec<Steps> {
    let position = |x: i64, y: i64| (x + y) * (x + y + 1) / 2 + x;
    let steps = |case: &Points| position(case.x2, case.y2) - position(case.x1, case.y1);
    cases.iter().enumerate().map(|(at, case)| Steps { case: at + 1, steps: steps(case) }).collect()
}

pub fn attacks(cases: &[Board]) -> Vec<Attacks> {
    let answer = |&Board { m, n }| {
        let (a, b) = (m.min(n), m.max(n));
        let attacks = m * n * (m + n - 2) + 2 * a * (a - 1) * (3 * b - a - 1) / 3;
        Attacks { attacks }
    };
    cases.iter().map(answer).collect()
}
