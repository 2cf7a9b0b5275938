//! Compares a program's output with the judge's.

use serde::Serialize;
use utoipa::ToSchema;

use crate::format::text::Lines;

/// `accepted` is the judge's output, apart from a byte order mark and line ends.
/// `presentation_error` has the same numbers and words, with other white space or letter case.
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

/// Whether two texts differ in nothing but white space and letter case. White space between two digits
/// does count, because it changes the numbers.
pub fn same_tokens(expected: &str, got: &str) -> bool {
    /// Each visible character, and whether it continues a number.
    fn marks(text: &str) -> impl Iterator<Item = (char, bool)> {
        let mut follows_digit = false;
        text.chars().filter_map(move |c| {
            let continues = std::mem::replace(&mut follows_digit, c.is_ascii_digit());
            (!c.is_whitespace()).then(|| (c.to_ascii_lowercase(), continues && c.is_ascii_digit()))
        })
    }
    marks(expected).eq(marks(got))
}
