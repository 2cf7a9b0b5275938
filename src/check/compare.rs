//! Compares a program's output with the judge's, and works out which line answers which case.
//!
//! The output may have millions of lines, so it is only ever iterated, never collected.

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

/// Splits a line that ends in a number into its label, often empty, and that number.
pub fn split_answer(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let label = line.trim_end_matches(|c| matches!(c, '0'..='9' | '+' | '-' | '.' | 'e' | 'E'));
    let number = &line[label.len()..];
    let stands_apart =
        label.is_empty() || label.ends_with(|c: char| c.is_whitespace() || matches!(c, ':' | '='));
    (stands_apart && number.parse::<f64>().is_ok()).then_some((label, number))
}

/// A case, from 0, and the line that answers it; or one of them that has no partner.
#[derive(Clone, Copy)]
pub enum Pairing<'a> {
    Answered(usize, &'a str),
    Missing(usize),
    Surplus(&'a str),
}

/// Pairs the output's lines with the cases, and reports every line and case in order.
///
/// Blank lines answer nothing. Nor do lines without a number, such as prompts, unless the output
/// fits better with them. Any lines still missing or left over form one gap. A general diff would
/// do worse: queen's answers are 0, 1 and 2, so it would explain wrong answers away as shifts.
pub fn pair_up<'a>(expected: &[&str], output: &'a str, mut report: impl FnMut(Pairing<'a>)) {
    let without_remarks = Plan::new(expected, output, |line| split_answer(line).is_some());
    let with_remarks = Plan::new(expected, output, |line| !line.trim().is_empty());
    let remarks = with_remarks.lines - without_remarks.lines;
    let plan = if with_remarks.faults < without_remarks.faults + remarks {
        with_remarks
    } else {
        without_remarks
    };

    let mut missing = expected.len().saturating_sub(plan.lines);
    let mut surplus = plan.lines.saturating_sub(expected.len());
    let mut case = 0;
    for line in Lines::new(output) {
        if !(plan.is_answer)(line) {
            report(Pairing::Surplus(line));
        } else if case == plan.gap && surplus > 0 {
            surplus -= 1;
            report(Pairing::Surplus(line));
        } else {
            if case == plan.gap {
                (case..case + missing).map(Pairing::Missing).for_each(&mut report);
                case += std::mem::take(&mut missing);
            }
            report(Pairing::Answered(case, line));
            case += 1;
        }
    }
    (case..expected.len()).map(Pairing::Missing).for_each(report);
}

/// One way to pair lines with cases.
struct Plan {
    is_answer: fn(&str) -> bool,
    /// How many lines pass `is_answer`.
    lines: usize,
    /// The case before which lines are missing or left over.
    gap: usize,
    /// Wrong numbers, and the size of the gap.
    faults: usize,
}

impl Plan {
    fn new(expected: &[&str], output: &str, is_answer: fn(&str) -> bool) -> Self {
        let answers = Lines::new(output).filter(move |line| is_answer(line));
        let (cases, lines) = (expected.len(), answers.clone().count());
        let paired = cases.min(lines);
        let number = |line| split_answer(line).map(|(_, number)| number);
        let wrong_after_skipping = |cases: usize, lines: usize| -> Vec<bool> {
            let pairs = expected.iter().skip(cases).zip(answers.clone().skip(lines));
            pairs.map(|(right, got)| number(right) != number(got)).collect()
        };
        let before_gap = wrong_after_skipping(0, 0);
        let after_gap = wrong_after_skipping(cases - paired, lines - paired);

        let at_end = before_gap.iter().filter(|&&wrong| wrong).count();
        let (mut gap, mut fewest, mut wrong) = (paired, at_end, at_end);
        for (case, (&before, &after)) in before_gap.iter().zip(&after_gap).enumerate().rev() {
            wrong = wrong + usize::from(after) - usize::from(before);
            // The gap leaves the end only for a gain that chance would not give.
            let clear_gain = wrong + 2 <= at_end || case == 0 && lines > cases;
            if wrong < fewest && 2 * wrong < at_end && clear_gain {
                (gap, fewest) = (case, wrong);
            }
        }
        Self { is_answer, lines, gap, faults: fewest + cases.abs_diff(lines) }
    }
}
