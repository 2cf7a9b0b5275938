//! Compares a program's output with the judge's.

use serde::Serialize;
use utoipa::ToSchema;

use crate::format::text::Lines;

/// `accepted` is the judge's output, apart from a byte order mark and line ends.
/// `presentation_error` has the same tokens with other white space or letter case.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    PresentationError,
    WrongAnswer,
}

pub fn verdict(expected: &str, output: &str) -> Verdict {
    if Lines::new(expected).eq(Lines::new(output)) {
        Verdict::Accepted
    } else if same_tokens(expected, output) {
        Verdict::PresentationError
    } else {
        Verdict::WrongAnswer
    }
}

/// Whether two texts differ in nothing but white space and letter case.
pub fn same_tokens(expected: &str, got: &str) -> bool {
    let mut got = got.split_whitespace();
    let mut matches = |token| got.next().is_some_and(|other| other.eq_ignore_ascii_case(token));
    expected.split_whitespace().all(&mut matches) && got.next().is_none()
}
