//! Compares a program's output with the judge's, and diagnoses it, for any problem.
//!
//! A [`Check`] holds the [`Verdict`] and a [`reading`], which picks out the [`answers`] and gives them
//! to their cases by a [`pairing`]. From the reading, [`differences`] lists the wrong lines,
//! [`diagnose`] makes findings, and [`kinds`] says which cases are wrong and by how much. The
//! [`report`] is built last, from a check and all the findings.
//!
//! An output may have millions of lines. It is read a fixed number of times, and only a few lines
//! for each case are kept.

mod answers;
mod diagnose;
mod differences;
mod expression;
mod fit;
mod formula;
pub mod kinds;
mod lines;
mod pairing;
mod reading;
pub mod report;
pub mod verdict;

use self::{
    differences::Differences,
    reading::Reading,
    verdict::{Verdict, verdict},
};
use super::lessons::Lesson;
use crate::format::{text::decode, write};

/// What an output shows, before any of it is put into words.
pub struct Check<'a, P: Lesson> {
    pub verdict: Verdict,
    reading: Reading<'a, P>,
    differences: Differences<'a>,
}

/// The judge's output for these cases.
pub fn expected<P: Lesson>(cases: &[P::Valid]) -> String {
    let answers: Vec<_> = cases.iter().copied().map(P::solve).collect();
    write::to_string(write::judge_output(P::LAYOUT, answers.into_iter()))
}

/// Checks what a program printed for `cases`, and lends the result to `ask`. If the program
/// `was_stopped`, by a crash or a limit, the cases after its last answer are not held against it.
pub fn check<P: Lesson, T>(
    cases: &[P::Valid],
    output: &[u8],
    was_stopped: bool,
    ask: impl FnOnce(&Check<P>) -> T,
) -> T {
    let (expected, output) = (expected::<P>(cases), decode(output));
    let verdict = verdict(&expected, &output);
    let expected: Vec<_> = expected.lines().collect();
    let reading = Reading::new(cases, &expected, &output, was_stopped);
    let differences = Differences::of(&reading, verdict == Verdict::PresentationError);
    ask(&Check { verdict, reading, differences })
}

impl<P: Lesson> Check<'_, P> {
    /// The number of cases that are judged, which is all of them unless the program was stopped.
    pub fn judged_cases(&self) -> usize {
        self.reading.cases.len()
    }

    /// Whether the lines of those cases are right, apart from white space and letter case.
    pub fn is_right_so_far(&self) -> bool {
        self.verdict != Verdict::WrongAnswer || self.differences.count == 0
    }

    /// The index of the smallest case whose line is wrong or left out, if that is known.
    pub fn smallest_wrong(&self) -> Option<usize> {
        self.reading
            .smallest_wrong()
            .filter(|_| self.verdict == Verdict::WrongAnswer)
            .map(|it| it.0)
    }

    /// The integer that was printed for each case, whatever the form of its line.
    pub fn values(&self) -> Vec<Option<i64>> {
        let Reading { cases, expected, output, pairing, seen, .. } = &self.reading;
        if self.verdict != Verdict::WrongAnswer || self.reading.has_joined_right_digits() {
            return cases.iter().map(|&case| Some(P::solve(case))).collect();
        }
        if self.reading.is_joined {
            let width = expected.first().map_or(1, |line| line.split(' ').count());
            let answers = output.split_whitespace().skip(width - 1).step_by(width);
            return answers.map(|word| word.parse().ok()).collect();
        }
        let mut values = vec![None; cases.len()];
        for ((case, _), seen) in pairing.pairs().zip(seen) {
            values[case] = seen.printed.integer();
        }
        values
    }
}
